"""Competitions as anyone may watch them, with no token: the line-ups, and the rounds that are resolved."""

from typing import Final

from msgspec import UNSET, UnsetType, structs

from parlour.core import SPECTATOR, iso_time
from parlour.games.capture import records
from parlour.games.capture.api.answers import Answer, Score, Time, awaited_names
from parlour.games.capture.api.callers import found
from parlour.games.capture.api.requests import Id, canonical_id
from parlour.games.capture.api.routing import api
from parlour.games.capture.rules import COMPETITION, Fact, Ground, Stance, Status, View
from parlour.games.capture.rules.facts import Ended, Withdrawn
from parlour.referee import Match
from parlour.web import Call, Response, json_reply
from parlour.web.http.spectators import Spectators
from parlour.web.http.streams import EVENT_STREAM, Channel


class ArenaPlayer(Answer, frozen=True, kw_only=True):
    """`side` is 0 for team A and 1 for B. A house bot's player has no `name`, nor has one who was deleted."""

    uuid: Id
    name: str | UnsetType = UNSET
    side: int
    state: Stance
    has_flag: bool


class Arena(Score, frozen=True, kw_only=True):
    """The score and, from the start of play, the seated players. Before it, `waitingFor` names the teams to come."""

    status: Status
    round_millis: int
    sealed: bool
    tournament: Id | UnsetType = UNSET
    players: list[ArenaPlayer]
    waiting_for: list[str] | UnsetType = UNSET
    check_in_ends_at: Time | UnsetType = UNSET


def _on_the_wire(match: Match[Ground], fact: Fact) -> object:
    if isinstance(fact, Withdrawn):
        return {"type": "withdrawn", "players": fact.players, "flagLost": fact.flag_lost}
    if isinstance(fact, Ended):
        winner = None if fact.winner is None else match.state.side_of(fact.winner)
        return {"type": "ended", "winner": winner, "early": fact.early, "absent": fact.absent}
    return fact


async def _find(call: Call, key: str) -> Match[Ground] | None:
    return await call.referee.find(COMPETITION, canonical_id(key))


async def _view(call: Call, match: Match[Ground]) -> Arena:
    return await arena_of(call, COMPETITION.view(match.state, SPECTATOR))


SPECTATORS: Final = Spectators[Ground](
    game="capture-the-code",
    find=_find,
    status=lambda ground: (
        "playing" if ground.status is Status.RUNNING else "open" if ground.status is Status.OPEN else "over"
    ),
    view=_view,
    channel=Channel(_on_the_wire),
)


@api.route("GET", "/arena/{id}", answers={200: Arena}, errors=(404,))
async def read_arena(call: Call) -> Response:
    """Read a competition's score and line-ups. This needs no token."""
    return json_reply(await _view(call, await competition_in_path(call)))


@api.route("GET", "/arena/{id}/events", answers={200: EVENT_STREAM}, errors=(404,))
async def follow_arena(call: Call) -> Response:
    """Follow a competition from its first round, or from `Last-Event-ID`. This needs no token.

    Events are `started`, `resolved`, `withdrawn` and `ended`. None tells of an action that came to nothing.
    """
    return call.streams.open(call.request, SPECTATORS.channel, await competition_in_path(call), SPECTATOR)


async def arena_of(call: Call, view: View) -> Arena:
    board = view.scoreboard
    teams = [await call.referee.look_up(records.team_with_id, team.id) for team in board.teams]
    names = {player.id: player.name for team in teams if team for player in team.players}
    team_names = await call.referee.look_up(records.team_names)
    return Arena(
        **structs.asdict(Score.of(board, team_names)),
        waiting_for=awaited_names(board, team_names) or UNSET,
        check_in_ends_at=UNSET if board.check_in_ends_at is None else iso_time(board.check_in_ends_at),
        status=board.status,
        round_millis=board.settings.round_millis,
        sealed=board.settings.sealed,
        tournament=board.booking.tournament if board.booking else UNSET,
        players=[
            ArenaPlayer(
                uuid=one.id, name=names.get(one.id, UNSET), side=one.side, state=one.stance, has_flag=one.has_flag
            )
            for one in view.players
        ],
    )


async def competition_in_path(call: Call) -> Match[Ground]:
    return found(COMPETITION, await _find(call, call.path["id"]), 404)
