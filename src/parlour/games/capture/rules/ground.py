"""The state of a match, which this game calls a ground. Its size doesn't depend on how many rounds were played."""

from enum import StrEnum
from typing import Annotated, Final, Literal, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.core import Instant, Viewer

PlayerId: TypeAlias = str
TeamId: TypeAlias = Viewer
"""A team views a ground, and moves on it, under its id."""

HouseBot: TypeAlias = Literal["random", "grabber", "passer", "cover", "shield", "champion"]
"""Weakest first."""

ADMIN: Final[Viewer] = "admin"

Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=10_000)]
RoundMillis: TypeAlias = Annotated[int, Meta(ge=20, le=60_000)]


class Kind(StrEnum):
    TRAINING = "training"
    COMPETITION = "competition"


class Status(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    OVER = "over"


class Stance(StrEnum):
    READY = "READY"
    BANNED = "BANNED"
    ON_GROUND = "ON_GROUND"
    UNKNOWN = "UNKNOWN"
    """Came after the start, or was deleted since. Nothing changes it."""


class Action(StrEnum):
    LOOK = "LOOK"
    OBSERVE = "OBSERVE"
    CATCH = "CATCH"
    GRAP = "GRAP"
    PUSH = "PUSH"
    PASS = "PASS"
    GETREADY = "GETREADY"
    NOTHING = "NOTHING"


AIMED: Final = frozenset({Action.LOOK, Action.GRAP, Action.PUSH, Action.PASS})
"""The actions that need a target. The others ignore one."""


class Settings(Struct, frozen=True):
    rounds: Rounds = 100
    round_millis: RoundMillis = 1000
    look_shows_actions: bool = False
    sealed: bool = False


class Team(Struct, frozen=True, omit_defaults=True):
    id: TeamId
    name: str
    score: int = 0
    house: HouseBot | None = None
    roster: tuple[PlayerId, ...] = ()
    """Only until the start: the players that it has come with."""


class Booking(Struct, frozen=True):
    """What a tournament asks of one of its grounds."""

    tournament: str
    team_size: int
    check_in_millis: int
    kick_off: int | None = None
    """The side that starts with the flag. Without one, chance decides."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: PlayerId
    side: int
    """The place of his team in `Ground.teams`."""
    stance: Stance = Stance.READY
    action: Action | None = None
    """What he has entered for the open round."""
    target: PlayerId | None = None
    millis_left: int | None = None
    refused: str | None = None
    """Why an action of his was turned down in the open round."""
    previous_action: Action | None = None
    late_for: int = -1
    """The latest round for which an action of his came too late."""


class Ground(Struct, frozen=True):
    kind: Kind
    settings: Settings
    status: Status
    teams: tuple[Team, ...]
    """The host, and in a competition its challenger."""
    players: tuple[Player, ...] = ()
    """Seated at the start, the host's first. Chance picks among them in this order."""
    holder: PlayerId | None = None
    round: int = 0
    """How many rounds are resolved, and so the number of the open one."""
    ends_at: Instant | None = None
    """Of the open round, or of a booked ground's wait for its teams."""
    closed_at: Instant | None = None
    """When the last resolved round ended."""
    winner: TeamId | None = None
    booking: Booking | None = None
    counted: tuple[int, int] = (0, 0)
    """By side, how many actions the resolved rounds had."""

    @property
    def sealed(self) -> bool:
        """Whether a team's actions are kept from its opponents. A training has nobody to keep them from."""
        return self.settings.sealed and self.kind is Kind.COMPETITION

    @property
    def present(self) -> tuple[int, ...]:
        """The sides that have checked in, or played."""
        return tuple(side for side, team in enumerate(self.teams) if self.players or team.roster or team.house)

    def side_of(self, viewer: Viewer) -> int | None:
        return next((side for side, team in enumerate(self.teams) if team.id == viewer), None)

    def seated(self, player_id: PlayerId | None) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def with_player(self, changed: Player) -> Self:
        return replace(self, players=tuple([changed if one.id == changed.id else one for one in self.players]))

    def opposed(self, one: Player, other: Player) -> bool:
        return one.id != other.id if self.kind is Kind.TRAINING else one.side != other.side
