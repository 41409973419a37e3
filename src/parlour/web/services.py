"""What one running server shares between its requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.core.table_game import TableGame
from parlour.referee import Referee
from parlour.settings import Settings
from parlour.web.http.credentials import Credentials
from parlour.web.http.presence import Presence
from parlour.web.http.rate_limits import RateLimiter
from parlour.web.http.spectators import Spectators
from parlour.web.http.streams import Streams
from parlour.web.ops.metrics import Metrics
from parlour.web.ops.traffic import Traffic
from parlour.web.pages.language import Translations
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
    presence: Presence
    table_games: Mapping[str, TableGame[Any]]
    spectators: Sequence[Spectators[Any]]
