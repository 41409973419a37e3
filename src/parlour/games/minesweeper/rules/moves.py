"""What a player can do, and why it may be refused."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct


class SpotMove(Struct, frozen=True, tag=True, omit_defaults=True):
    x: int
    y: int


class Shovel(SpotMove, frozen=True):
    """Uncover a cell, and all round it if no mine is near."""

    layout: bytes | None = None
    """For the first shovel on a no-guess board. Making one is slow, so the server does it beforehand."""


class Chord(SpotMove, frozen=True):
    """Shovel the unmarked neighbours of a number that has as many bomb marks around it."""


class Mark(SpotMove, frozen=True):
    question: bool = False


class Unmark(SpotMove, frozen=True):
    """Take a mark of either kind away."""


class Pause(Struct, frozen=True, tag=True):
    """Stop the clock."""


class Resume(Struct, frozen=True, tag=True):
    """Start it again."""


class TakeHint(Struct, frozen=True, tag=True):
    """Give up the game's rank for a hint."""


Move: TypeAlias = Shovel | Chord | Mark | Unmark | Pause | Resume | TakeHint


class Reason(Enum):
    BAD_BOARD = auto()
    GAME_OVER = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    OUT_OF_BOUNDS = auto()
    ALREADY_SHOVELLED = auto()
    MARKED = auto()
    NEEDS_LAYOUT = auto()
    NOT_OVER = auto()
    SEALED = auto()
    TOO_MANY = auto()
