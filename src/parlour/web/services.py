"""What one running server shares between its requests."""

from dataclasses import dataclass

from parlour.referee import Referee
from parlour.settings import Settings
from parlour.web.credentials import Credentials
from parlour.web.language import Translations
from parlour.web.metrics import Metrics
from parlour.web.rate_limits import RateLimiter
from parlour.web.streams import Streams
from parlour.web.traffic import Traffic
from parlour.workers import Workers


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    referee: Referee
    credentials: Credentials
    limiter: RateLimiter
    streams: Streams
    workers: Workers
    metrics: Metrics
    traffic: Traffic
    translations: Translations
