"""What a game is. Rules import this and nothing else of Parlour."""

from parlour.core.chance import Chance
from parlour.core.events import EVERYONE, SPECTATOR, Audience, Event, Viewer
from parlour.core.game import Game, Step
from parlour.core.instant import Instant, iso_time
from parlour.core.phrase import phrase
from parlour.core.refusal import Refusal

__all__ = [
    "EVERYONE",
    "SPECTATOR",
    "Audience",
    "Chance",
    "Event",
    "Game",
    "Instant",
    "Refusal",
    "Step",
    "Viewer",
    "iso_time",
    "phrase",
]
