"""A tournament's entrants and fixtures, its moves and its events."""

from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.games.capture.rules.ground import Settings, Status, Team
from parlour.games.capture.rules.moves import Fixture

Format: TypeAlias = Literal["round-robin", "knockout"]
Decider: TypeAlias = Literal["score", "forfeit", "bye", "counted-actions", "lot"]
Place: TypeAlias = int
"""An entrant's place in the list."""


class Plan(Struct, frozen=True):
    name: str
    format: Format
    entrants: tuple[Team, ...]
    """In a knockout, the best seed first."""
    settings: Settings
    team_size: int
    check_in_millis: int
    most_at_once: int


class Tie(Struct, frozen=True, omit_defaults=True):
    """Two entrants' meeting. In a knockout, a side is None until an earlier tie has filled it."""

    id: str
    """Also that of its ground."""
    stage: int
    sides: tuple[Place | None, Place | None]
    status: Status = Status.OPEN
    scores: tuple[int, int] = (0, 0)
    counted: tuple[int, int] = (0, 0)
    absent: tuple[Place, ...] = ()
    winner: Place | None = None
    decided_by: Decider | None = None
    """None for a draw, and for a match that nobody came to or that the admin ended."""
    is_void: bool = False


class Tournament(Struct, frozen=True):
    """Nothing in it is secret, so it is its own view."""

    id: str
    plan: Plan
    ties: tuple[Tie, ...]
    lots: tuple[Place, ...]
    """The last tie-break, drawn at the start: the earlier wins."""
    missing: tuple[Place, ...] = ()
    """Those who didn't come to their latest match."""
    is_canceled: bool = False

    @property
    def status(self) -> Literal["running", "over", "canceled"]:
        if self.is_canceled:
            return "canceled"
        return "over" if all(tie.status is Status.OVER for tie in self.ties) else "running"


class Result(Struct, frozen=True, tag="result"):
    """How a ground ended. Teams go by their side in it."""

    ground: str
    scores: tuple[int, int]
    counted: tuple[int, int]
    winner: int | None
    early: bool
    absent: tuple[int, ...] = ()


class Cancel(Struct, frozen=True, tag="cancel"):
    pass


class Booked(Struct, frozen=True, tag="booked"):
    ground: str
    fixture: Fixture


class Decided(Struct, frozen=True, tag="decided"):
    ground: str


class Canceled(Struct, frozen=True, tag="canceled"):
    grounds: tuple[str, ...]
    """Those that were being played."""


TournamentFact: TypeAlias = Booked | Decided | Canceled
