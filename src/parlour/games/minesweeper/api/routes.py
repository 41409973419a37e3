"""The routes under /minesweepers."""

import re
import secrets
import string
from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from parlour.core import Refusal
from parlour.games.minesweeper.api import answers
from parlour.games.minesweeper.api.answers import Failure, Minesweeper, MoveResult, WrongTime
from parlour.games.minesweeper.api.requests import (
    ID_PATTERN,
    Coordinate,
    FieldQuery,
    Id,
    MarkQuery,
    NewMinesweeper,
    coordinate,
)
from parlour.games.minesweeper.rules import (
    MINESWEEPER,
    PLAYER,
    Chord,
    Mark,
    Move,
    Pause,
    Reason,
    Resume,
    Shovel,
    State,
    Unmark,
)
from parlour.referee import Match, Transaction, current_time
from parlour.web import Api, Call, Problem, Response, json_reply
from parlour.web.rate_limits import per_minute

NEW_GAMES = per_minute(6_000, "new Minesweeper games")


def _explain(error: Problem | Refusal) -> Response:
    return json_reply(Failure(error.cause), error.status if isinstance(error, Problem) else 400)


api = Api(
    title="Minesweeper",
    description="No account is needed: a game's id is the key to it.",
    prefix="/minesweepers",
    explain=_explain,
    error_shape=Failure,
    rate_limit=per_minute(120_000, "Minesweeper calls"),
    parameters={"id": Id, "x": Coordinate, "y": Coordinate},
)

_move_route = partial(api.route, errors=(400, 404), query=FieldQuery, idempotent=True)
_spot_route = partial(_move_route, answers={200: MoveResult, 409: WrongTime})
_clock_route = partial(_move_route, answers={200: Minesweeper, 409: WrongTime})


@api.route("POST", "/", body=NewMinesweeper, body_optional=True, answers={200: Minesweeper}, errors=(400,))
async def create(call: Call) -> Response:
    """Start a game."""
    call.limiter.spend(NEW_GAMES, call.address)
    board = call.body(NewMinesweeper, optional=True).board()
    game_id = "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(10))
    match = await call.referee.run(lambda transaction: transaction.open(MINESWEEPER, game_id, board))
    return json_reply(_shown(match, with_field=True))


@api.route("GET", "/{id}", query=FieldQuery, answers={200: Minesweeper}, errors=(400, 404))
async def read(call: Call) -> Response:
    """Read a game."""
    match = _found(await call.referee.find(MINESWEEPER, _game_id(call)))
    return json_reply(_shown(match, with_field=call.query(FieldQuery).field))


@_spot_route("POST", "/{id}/minefield/{x}/{y}/shovel")
async def shovel(call: Call) -> Response:
    """Shovel a spot.

    If no mine is near it, its unmarked neighbours are shovelled too, and so on.
    """
    return await _play_at(call, Shovel)


@_spot_route("POST", "/{id}/minefield/{x}/{y}/chord")
async def chord(call: Call) -> Response:
    """Shovel round a number.

    Only if it has as many bomb marks around it. Stops at the first mine.
    """
    return await _play_at(call, Chord)


@_spot_route("POST", "/{id}/minefield/{x}/{y}/mark", query=MarkQuery)
async def mark(call: Call) -> Response:
    """Put a bomb mark or a question mark on a spot."""
    return await _play_at(call, partial(Mark, question=call.query(MarkQuery).question is not UNSET))


@_spot_route("DELETE", "/{id}/minefield/{x}/{y}/mark")
async def unmark(call: Call) -> Response:
    """Take a mark away."""
    return await _play_at(call, Unmark)


@_clock_route("POST", "/{id}/pause")
async def pause(call: Call) -> Response:
    """Pause a game, which is then unranked."""
    return await _play(call, Pause())


@_clock_route("POST", "/{id}/resume")
async def resume(call: Call) -> Response:
    """Resume a paused game."""
    return await _play(call, Resume())


async def _play_at(call: Call, move_at: Callable[[int, int], Move]) -> Response:
    return await _play(call, move_at(coordinate(call.path["x"]), coordinate(call.path["y"])))


async def _play(call: Call, move: Move) -> Response:
    game_id = _game_id(call)
    with_field = call.query(FieldQuery).field

    def work(transaction: Transaction) -> Response:
        match = _found(transaction.find(MINESWEEPER, game_id))
        try:
            played = transaction.play(match, PLAYER, move)
        except Refusal as refusal:
            return _refused(refusal, _shown(match, with_field=with_field))
        shown = _shown(played.match, with_field=with_field)
        if isinstance(move, Pause | Resume):
            return json_reply(shown)
        return json_reply(MoveResult(shown, answers.cell_changes(match.state.board.grid, played.events)))

    return await call.move(MINESWEEPER, game_id, PLAYER, work)


def _refused(refusal: Refusal, shown: Minesweeper) -> Response:
    if refusal.reason in (Reason.GAME_OVER, Reason.PAUSED, Reason.NOT_PAUSED):
        return json_reply(WrongTime(refusal.cause, shown), 409)
    return json_reply(Failure(refusal.cause, shown), 400)


def _shown(match: Match[State], *, with_field: bool) -> Minesweeper:
    return answers.minesweeper(match.id, MINESWEEPER.view(match.state, PLAYER), current_time(), with_field=with_field)


def _game_id(call: Call) -> str:
    if not re.fullmatch(ID_PATTERN, call.path["id"]):
        raise Problem(404, "game not found")
    return call.path["id"]


def _found(match: Match[State] | None) -> Match[State]:
    if match is None:
        raise Problem(404, "game not found")
    return match
