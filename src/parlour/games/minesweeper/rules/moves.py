"""What a player can do, and why it may be refused."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct


class SpotMove(Struct, frozen=True, tag=True):
    x: int
    y: int


class Shovel(SpotMove, frozen=True):
    """Uncover a cell, and all round it if no mine is near."""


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


Move: TypeAlias = Shovel | Chord | Mark | Unmark | Pause | Resume


class Reason(Enum):
    BAD_BOARD = auto()
    GAME_OVER = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    OUT_OF_BOUNDS = auto()
    ALREADY_SHOVELLED = auto()
    MARKED = auto()
