"""What can be asked of a ground, and the reasons for saying no."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from parlour.games.capture.rules.ground import Action, HouseBot, PlayerId, Settings, Team, TeamId


class Entrant(Struct, frozen=True):
    """A team with the players that it has at this moment."""

    id: TeamId
    name: str
    players: tuple[PlayerId, ...]


class Config(Struct, frozen=True):
    host: Entrant
    settings: Settings = Settings()
    opponent: HouseBot | None = None
    guest: Team | None = None
    """The only team that may join."""
    waits: bool = False
    """With an opponent or a guest: the host has yet to join, too."""


class Fixture(Struct, frozen=True):
    """A ground that a tournament keeps for two teams."""

    tournament: str
    teams: tuple[Team, ...]
    settings: Settings
    team_size: int
    check_in_millis: int
    kick_off: int | None = None


class Join(Struct, frozen=True, tag="join"):
    """Start a competition. The host's players are named again, because they may have changed while it waited."""

    challenger: Entrant
    host_players: tuple[PlayerId, ...]


class Bystander(Struct, frozen=True):
    """A member of one of the ground's teams who has no seat, because he came late or play has not begun."""

    id: PlayerId
    team: TeamId


class Act(Struct, frozen=True, tag="act", omit_defaults=True):
    player: PlayerId
    action: Action
    target: PlayerId | None = None
    round: int | None = None
    """The round that it is meant for. Without one, whichever is open."""
    bystanders: tuple[Bystander, ...] = ()
    """Filled in by the server, which knows the teams, when `player` or `target` has no seat."""


class TurnedDown(Struct, frozen=True, tag="turned-down"):
    """The server's note of an action that was refused, for the player's receipt. It uses up nothing."""

    player: PlayerId
    action: Action
    round: int | None
    """The resolved round that it was meant for, if it came too late."""
    why: str


class Turn(Struct, frozen=True, tag="turn"):
    """Resolve a training's round."""

    round: int | None = None


class Withdraw(Struct, frozen=True, tag="withdraw"):
    """These players of the moving team were deleted."""

    players: tuple[PlayerId, ...]


class End(Struct, frozen=True, tag="end"):
    """Stop early. A team that does so in a running competition forfeits."""


Move: TypeAlias = Join | Act | TurnedDown | Turn | Withdraw | End


class Reason(Enum):
    NO_PLAYERS = auto()
    NOT_OPEN = auto()
    OWN_COMPETITION = auto()
    NOT_A_TRAINING = auto()
    NOT_YOUR_GROUND = auto()
    NOT_YOUR_PLAYER = auto()
    BAD_TARGET = auto()
    WRONG_ROUND = auto()
    # The rest turn down a well-formed action.
    NOT_STARTED = auto()
    GAME_OVER = auto()
    UNACCOUNTED_FOR = auto()
    ALREADY_ACTED = auto()
    NOT_READY = auto()
