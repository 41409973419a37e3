"""A tournament's entrants and fixtures, its moves and its events."""

from typing import Literal, TypeAlias
from uuid import UUID, uuid5

from msgspec import Struct

from parlour.games.capture.rules.ground import Settings, Status, Team, TeamId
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
    legs: int = 1
    size_set_by: tuple[Place, ...] = ()
    """Those who had only `team_size` players, if another had more."""


class Tie(Struct, frozen=True, omit_defaults=True):
    """Two entrants' meeting. In a knockout, a side is None unless an earlier tie has filled it."""

    id: str
    """Also that of its first leg's ground."""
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
    legs: tuple[tuple[int, int], ...] = ()
    """The scores of those that are over. A tie that 0.1.0 decided has none."""
    unseen: tuple[Place, ...] = ()
    """Those who had checked in for no leg when it ended, even if they still had time to."""
    is_walkover: bool = False
    """A team had been deleted, so no ground was opened."""

    @property
    def places(self) -> list[Place]:
        return [place for place in self.sides if place is not None]

    @property
    def grounds(self) -> list[str]:
        """The ids of the legs that have been opened."""
        if self.status is Status.OPEN or self.is_walkover or None in self.sides:
            return []
        count = len(self.legs) + (self.status is Status.RUNNING)
        return [self.id, *(str(uuid5(UUID(self.id), str(leg))) for leg in range(1, count))]

    @property
    def came(self) -> list[Place]:
        """Those who are known to have turned up for it."""
        if not (self.legs or (self.grounds and self.status is Status.OVER)):
            return []
        missed = self.unseen if self.legs else self.absent
        return [place for place in self.places if place not in missed]


class Tournament(Struct, frozen=True, dict=True):
    """Nothing in it is secret, so it is its own view."""

    id: str
    plan: Plan
    ties: tuple[Tie, ...]
    lots: tuple[Place, ...]
    """The last tie-break, drawn at the start: the earlier wins."""
    missing: tuple[Place, ...] = ()
    """Those who didn't come to their latest match."""
    is_canceled: bool = False
    deleted: tuple[Place, ...] = ()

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
    unseen: tuple[int, ...] = ()
    """Those that had not checked in, whether or not their time was up."""


class Drop(Struct, frozen=True, tag="drop"):
    """A team was deleted."""

    team: TeamId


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
