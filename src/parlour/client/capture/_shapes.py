"""What a team sends and is sent."""

from datetime import datetime
from typing import Literal, Self, TypeAlias

from msgspec import Struct, field

Action: TypeAlias = Literal["LOOK", "OBSERVE", "CATCH", "GRAP", "PUSH", "PASS", "GETREADY", "NOTHING"]
State: TypeAlias = Literal["READY", "BANNED", "ON_GROUND", "UNKNOWN"]


class _Shape(Struct, frozen=True, rename="camel"):
    pass


class Settings(_Shape, frozen=True, kw_only=True, omit_defaults=True):
    """What is left out is the server's default."""

    rounds: int | None = None
    round_millis: int | None = None
    look_shows_actions: bool | None = None
    sealed: bool | None = None


class Member(_Shape, frozen=True):
    id: str = field(name="uuid")
    name: str


class Team(_Shape, frozen=True):
    id: str = field(name="uuid")
    name: str = field(name="teamName")
    members: tuple[Member, ...] = field(name="teamMembers")


class Player(_Shape, frozen=True):
    """A player on the field. `action` is UNKNOWN if he has entered none, or it is hidden."""

    id: str = field(name="uuid")
    state: State
    has_flag: bool
    action: Action | Literal["UNKNOWN"] = "UNKNOWN"

    @property
    def ready(self) -> bool:
        return self.state == "READY"


class Move(Struct, frozen=True):
    """An action, with its target's id."""

    action: Action
    target: str | None = None

    @classmethod
    def catch(cls) -> Self:
        return cls("CATCH")

    @classmethod
    def grap(cls, target: Player | str) -> Self:
        return cls("GRAP", _id_of(target))

    @classmethod
    def pass_to(cls, target: Player | str) -> Self:
        return cls("PASS", _id_of(target))

    @classmethod
    def push(cls, target: Player | str) -> Self:
        return cls("PUSH", _id_of(target))

    @classmethod
    def get_ready(cls) -> Self:
        return cls("GETREADY")

    @classmethod
    def nothing(cls) -> Self:
        return cls("NOTHING")


class Field(_Shape, frozen=True, kw_only=True):
    """A round, from one team's side. `players` are that team's, in an order that stays the same."""

    round: int
    max_round: int
    game_over: bool
    score: int
    opponent_score: int
    players: tuple[Player, ...]
    opponents: tuple[Player, ...]
    ends_at: datetime | None = None

    @property
    def holder(self) -> Player | None:
        """Who has the flag, on either team."""
        return next((player for player in self.players + self.opponents if player.has_flag), None)


class ActionResult(_Shape, frozen=True):
    round: int
    accepted: bool
    reason: str | None = None
    target_state: Player | None = None
    target_states: tuple[Player, ...] = ()


class Score(_Shape, frozen=True, kw_only=True):
    team_a: str
    score_team_a: int
    team_b: str | None = None
    score_team_b: int
    round: int
    max_round: int
    game_over: bool
    winner: str | None = None


class Receipt(_Shape, frozen=True):
    player: str
    status: Literal["counted", "late", "refused", "missing"]
    action: Action | None = None
    target: str | None = None
    millis_left: int | None = None
    reason: str | None = None


class Effect(_Shape, frozen=True):
    type: str
    player: str
    target: str | None = None
    caught: bool | None = None


class Outcome(_Shape, frozen=True):
    """What came of an action that counted. `other` is the player who had a hand in it."""

    player: str
    outcome: str
    other: str | None = None


class RoundReport(_Shape, frozen=True):
    round: int
    effects: tuple[Effect, ...]
    scores: tuple[int, ...]
    receipts: tuple[Receipt, ...]
    holder: str | None = None
    outcomes: tuple[Outcome, ...] = ()


class Tally(_Shape, frozen=True):
    counted: int
    late: int
    refused: int
    missing: int
    median_millis_left: int | None = None
    least_millis_left: int | None = None


class MatchReport(Score, frozen=True, kw_only=True):
    """The receipts, summed up in all and by player id. `reasons` counts the refusals."""

    total: Tally
    players: dict[str, Tally]
    reasons: dict[str, int]


class Competition(_Shape, frozen=True):
    id: str = field(name="uuid")
    status: Literal["open", "running", "over"]
    rounds: int
    round_millis: int
    look_shows_actions: bool
    sealed: bool
    team_a: str
    team_b: str | None = None
    tournament: str | None = None


class Standing(_Shape, frozen=True):
    rank: int
    team_name: str
    points: int
    played: int
    won: int
    drawn: int
    lost: int
    forfeits: int
    scored: int
    conceded: int
    counted_actions: int


class TournamentMatch(_Shape, frozen=True):
    stage: int
    status: Literal["waiting", "playing", "over"]
    score_team_a: int
    score_team_b: int
    id: str | None = field(name="uuid", default=None)
    team_a: str | None = None
    team_b: str | None = None
    winner: str | None = None
    decided_by: str | None = None


class Tournament(_Shape, frozen=True):
    id: str = field(name="uuid")
    name: str
    format: str
    status: Literal["running", "over", "canceled"]
    team_size: int
    standings: tuple[Standing, ...]
    matches: tuple[TournamentMatch, ...]
    legs: int = 1
    champion: str | None = None


class NextMatch(_Shape, frozen=True):
    """Ids. Without `tournament`, the team has no match to come so far; without `competition`, it is not open yet."""

    tournament: str | None = None
    competition: str | None = None


def _id_of(target: Player | str) -> str:
    if not isinstance(target, Player | str):
        raise TypeError(f"a target is a player or his id, not {target!r}")
    return target if isinstance(target, str) else target.id
