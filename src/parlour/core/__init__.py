"""What the referee runs. The built-in games' rules import this and nothing else of Parlour."""

from parlour.core.chance import Chance
from parlour.core.events import EVERYONE, SPECTATOR, Audience, Event, Viewer
from parlour.core.instant import Instant, iso_time
from parlour.core.phrase import phrase
from parlour.core.refusal import Refusal
from parlour.core.rules import MatchRules, Step

__all__ = [
    "EVERYONE",
    "SPECTATOR",
    "Audience",
    "Chance",
    "Event",
    "Instant",
    "MatchRules",
    "Refusal",
    "Step",
    "Viewer",
    "iso_time",
    "phrase",
]
