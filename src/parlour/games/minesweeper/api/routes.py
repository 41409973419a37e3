"""Starting a game, and its moves."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from parlour.accounts import hold_account
from parlour.core import Refusal
from parlour.games.minesweeper.api import answers
from parlour.games.minesweeper.api.answers import Minesweeper, MoveResult, WrongTime
from parlour.games.minesweeper.api.base import (
    NEW_GAMES,
    api,
    found,
    game_id_in,
    game_in,
    new_game_id,
    player_in,
    refused,
    shown,
)
from parlour.games.minesweeper.api.requests import (
    FieldQuery,
    MarkQuery,
    NewMinesweeper,
    coordinate,
)
from parlour.games.minesweeper.api.solving import LAYOUTS, make_layout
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
    Unmark,
)
from parlour.games.minesweeper.solver.no_guess import no_guess_layout
from parlour.referee import Transaction, current_time
from parlour.web import Call, Problem, Response, json_reply

_move_route = partial(api.route, errors=(400, 404), query=FieldQuery)
_spot_route = partial(_move_route, answers={200: MoveResult, 409: WrongTime})
_clock_route = partial(_move_route, answers={200: Minesweeper, 409: WrongTime})


@api.route(
    "POST",
    "/",
    body=NewMinesweeper,
    body_optional=True,
    example={"preset": "beginner"},
    answers={200: Minesweeper},
    errors=(400,),
)
async def create(call: Call) -> Response:
    """Start a game. With an account's token, it is kept among that account's games."""
    call.limiter.spend(NEW_GAMES, call.address)
    board = call.body(NewMinesweeper, optional=True).board()
    game_id, player = new_game_id(), None
    with suppress(Problem):  # a token that is no good costs nobody a game
        player = await player_in(call)

    def work(transaction: Transaction) -> Response:
        if player:
            hold_account(transaction, player)
        return json_reply(shown(transaction.open(MINESWEEPER, game_id, board, owner=player.id if player else None)))

    reply = await call.change(work)
    if board.no_guess:
        call.workers.lane(LAYOUTS).prepare(no_guess_layout)
    return reply


@api.route("GET", "/{id}", query=FieldQuery, answers={200: Minesweeper}, errors=(400, 404))
async def read(call: Call) -> Response:
    """Read a game."""
    match = await game_in(call)
    return json_reply(shown(match, with_field=call.query(FieldQuery).field))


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
    game_id = game_id_in(call)
    with_field = call.query(FieldQuery).field
    if isinstance(move, Shovel):
        move = await _layout_if_needed(call, move)

    def work(transaction: Transaction) -> Response:
        match = found(transaction.find(MINESWEEPER, game_id))
        try:
            played = transaction.play(match, PLAYER, move)
        except Refusal as refusal:
            return refused(call, refusal, match, with_field=with_field)
        game = shown(played.match, with_field=with_field)
        if isinstance(move, Pause | Resume):
            return json_reply(game)
        return json_reply(MoveResult(game, answers.cell_changes(match.state.board.grid, played.events[0].fact)))

    return await call.move(MINESWEEPER, game_id, PLAYER, work)


async def _layout_if_needed(call: Call, move: Shovel) -> Shovel:
    """Only for a shovel that the rules would accept but for its layout."""
    match, now = await game_in(call), current_time()
    board = match.state.board
    if board.no_guess and match.state.mines is None:
        try:
            MINESWEEPER.apply(match.state, PLAYER, move, now, match.chance)
        except Refusal as refusal:
            if refusal.reason is Reason.NEEDS_LAYOUT:
                # By the time too, so that a second try is not the first again.
                random = board.seeded_luck() or match.chance.stream("no-guess", now)
                return replace(move, layout=await make_layout(call, board, board.grid.at(move.x, move.y), random))
    return move
