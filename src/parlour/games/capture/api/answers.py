"""What clients get, made from records and from the rules' views."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeAlias, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from parlour.core import iso_time
from parlour.games.capture.api.requests import Id
from parlour.games.capture.records import PlayerRecord
from parlour.games.capture.rules import Kind, Scoreboard, Sighting, Stance, Status, TeamId

ShownAction: TypeAlias = Literal["OBSERVE", "CATCH", "GRAP", "PUSH", "PASS", "GETREADY", "NOTHING", "UNKNOWN"]
Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Answer(Struct, frozen=True, rename="camel"):
    pass


class CaptureError(Answer, frozen=True):
    error: str


class TeamMember(Answer, frozen=True):
    uuid: Id
    name: str
    team_name: str

    @classmethod
    def of(cls, player: PlayerRecord) -> Self:
        return cls(player.id, player.name, player.team_name)


class TeamSummary(Answer, frozen=True):
    uuid: Id
    team_name: str


class TeamDetails(TeamSummary, frozen=True):
    team_members: list[TeamMember]


class CompetitionSummary(Answer, frozen=True, kw_only=True):
    uuid: Id
    team_a: str
    team_b: str | UnsetType = UNSET
    status: Status
    rounds: int
    round_millis: int
    look_shows_actions: bool
    sealed: bool
    tournament: Id | UnsetType = UNSET

    @classmethod
    def of(cls, ground_id: str, board: Scoreboard, current_names: Mapping[TeamId, str]) -> Self:
        host, *challenger = _names(board, current_names).values()
        return cls(
            uuid=ground_id,
            team_a=host,
            team_b=challenger[0] if challenger else UNSET,
            status=board.status,
            rounds=board.settings.rounds,
            round_millis=board.settings.round_millis,
            look_shows_actions=board.settings.look_shows_actions,
            sealed=board.settings.sealed,
            tournament=board.booking.tournament if board.booking else UNSET,
        )


class Score(Answer, frozen=True, kw_only=True):
    """In a training, `teamB` is the team itself and all points go to A. A draw has no `winner`."""

    team_a: str
    score_team_a: int
    team_b: str | UnsetType = UNSET
    score_team_b: int
    round: int
    max_round: int
    game_over: bool
    winner: str | UnsetType = UNSET

    @classmethod
    def of(cls, board: Scoreboard, current_names: Mapping[TeamId, str]) -> Self:
        names = _names(board, current_names)
        host, *challenger = board.teams
        return cls(
            team_a=names[host.id],
            score_team_a=host.score,
            team_b=names[board.teams[-1].id] if challenger or board.kind is Kind.TRAINING else UNSET,
            score_team_b=challenger[0].score if challenger else 0,
            round=board.round,
            max_round=board.settings.rounds,
            game_over=board.status is Status.OVER,
            winner=UNSET if board.winner is None else names[board.winner],
        )


class RoundScore(Score, frozen=True, kw_only=True):
    """The score, and while a round is timed, when it ends."""

    ends_at: Time | UnsetType = UNSET

    @classmethod
    def of(cls, board: Scoreboard, current_names: Mapping[TeamId, str]) -> Self:
        score = super().of(board, current_names)
        return score if board.ends_at is None else replace(score, ends_at=iso_time(board.ends_at))


class PlayerState(Answer, frozen=True):
    """`action` is UNKNOWN where none is entered yet, or the caller may not see it."""

    uuid: Id
    state: Stance
    action: ShownAction
    has_flag: bool

    @classmethod
    def of(cls, seen: Sighting) -> Self:
        return cls(seen.id, seen.stance, cast(ShownAction, seen.action or "UNKNOWN"), seen.has_flag)


class ActionResult(Answer, frozen=True, kw_only=True):
    """`state` and `haveFlag` are the actor's; `hasFlag` is the target's. An accepted action counts in `round`."""

    round: int
    max_round: int
    state: Stance
    have_flag: bool
    has_flag: bool
    game_over: bool
    accepted: bool
    reason: str | UnsetType = UNSET
    target_state: PlayerState | UnsetType = UNSET
    target_states: list[PlayerState] | UnsetType = UNSET


def awaited_names(board: Scoreboard, current_names: Mapping[TeamId, str]) -> list[str]:
    return [name for side, name in enumerate(_names(board, current_names).values()) if side in board.awaited]


def _names(board: Scoreboard, current_names: Mapping[TeamId, str]) -> dict[TeamId, str]:
    """A deleted team keeps the name under which it entered."""
    return {team.id: current_names.get(team.id, team.name) for team in board.teams}
