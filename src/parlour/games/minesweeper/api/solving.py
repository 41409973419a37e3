"""Hints, the verdict on a loss, and no-guess layouts. The solver runs in worker processes."""

from functools import partial
from random import Random
from typing import Annotated, Final

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.core import Refusal, phrase
from parlour.games.minesweeper.api.answers import Coordinates, WrongTime, coordinates_of
from parlour.games.minesweeper.api.base import api, found, game_in, refused
from parlour.games.minesweeper.api.queueing import in_turn
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, Board, Grid, State, TakeHint, before_the_mine
from parlour.games.minesweeper.rules.game import check_playable, check_unsealed
from parlour.games.minesweeper.solver.hint import Hint, hint, hint_if_quick
from parlour.games.minesweeper.solver.no_guess import no_guess_layout
from parlour.games.minesweeper.solver.proof import Proof
from parlour.games.minesweeper.solver.regions import OutOfTime
from parlour.referee import Match, Transaction, current_time
from parlour.web import Call, Problem, Response, json_reply

HINT_SECONDS: Final = 2
LAYOUT_SECONDS: Final = 5
_QUICK_SECONDS: Final = 0.1
_LARGEST_QUICK_BOARD: Final = 50 * 50

# Each kind of job has a queue of its own, so that a flood of slow hints delays no move and no quick hint.
LAYOUTS: Final = "minesweeper layouts"
_QUICK_HINTS, _SLOW_HINTS = "minesweeper hints", "slow minesweeper hints"


class Because(Struct):
    """These numbers prove that the cell is safe. With `needs_mine_count`, it takes them all and the count of mines."""

    cell: Coordinates
    numbers: list[Coordinates]
    needs_mine_count: bool


class HintAnswer(Struct, kw_only=True):
    """`probabilities[x][y]` is the chance of a mine, or null where shovelled. Unless `exact`, they are estimates."""

    safe: list[Coordinates]
    mines: list[Coordinates]
    best: Coordinates
    probabilities: list[list[Annotated[float, Meta(ge=0, le=1)] | None]]
    exact: bool
    reason: Because | UnsetType = UNSET


class Verdict(Struct, kw_only=True):
    """On the position before the last move. It was `forced` if no cell was sure to be safe, as far as `exact` tells."""

    spot: Coordinates
    chance_of_mine: float
    forced: bool
    safe: list[Coordinates]
    best: Coordinates
    best_chance_of_mine: float
    exact: bool
    reason: Because | UnsetType = UNSET


@api.route("GET", "/{id}/hint", answers={200: HintAnswer, 409: WrongTime}, errors=(404,))
async def give_hint(call: Call) -> Response:
    """Get the chance of a mine in each covered cell, and the best one to shovel.

    It follows from the numbers and the count of mines alone. The game is then unranked.
    """
    match = await game_in(call)
    try:
        check_playable(match.state)
        check_unsealed(match.state, current_time())
    except Refusal as refusal:
        return refused(call, refusal, match)
    grid, advice = match.state.board.grid, await _solve(call, match.state.board, match.state.field)
    answer = HintAnswer(
        safe=coordinates_of(grid, advice.safe),
        mines=coordinates_of(grid, advice.mines),
        best=Coordinates(*grid.spot(advice.best)),
        probabilities=[advice.chances[start : start + grid.length] for start in range(0, grid.size, grid.length)],
        exact=advice.is_exact,
        reason=_because(grid, advice.proof),
    )
    return await call.referee.run(partial(_unrank, call, match.id), match.id) or json_reply(answer)


@api.route("GET", "/{id}/verdict", answers={200: Verdict, 409: WrongTime}, errors=(404,))
async def give_verdict(call: Call) -> Response:
    """Learn whether a loss was a forced guess, or which cell could have been proven safe."""
    match = await game_in(call)
    try:
        return json_reply(await verdict_on(call, match))
    except Refusal as refusal:
        return refused(call, refusal, match)


async def verdict_on(call: Call, match: Match[State]) -> Verdict:
    field, mine = before_the_mine(match.state)
    check_unsealed(match.state, current_time())
    grid, advice = match.state.board.grid, await _solve(call, match.state.board, field)
    return Verdict(
        spot=Coordinates(*grid.spot(mine)),
        chance_of_mine=advice.chances[mine] or 0,
        forced=not advice.safe,
        safe=coordinates_of(grid, advice.safe),
        best=Coordinates(*grid.spot(advice.best)),
        best_chance_of_mine=advice.chances[advice.best] or 0,
        exact=advice.is_exact,
        reason=_because(grid, advice.proof),
    )


async def make_layout(call: Call, board: Board, first: int, random: Random) -> bytes:
    """The same for the same luck, or 503."""
    try:
        return await in_turn(call, LAYOUTS, no_guess_layout, board, first, random, seconds=LAYOUT_SECONDS)
    except OutOfTime:
        cause = phrase(
            "no board without a guess was found in {layout_seconds} s: try again", layout_seconds=LAYOUT_SECONDS
        )
        raise Problem(503, cause, {"Retry-After": "1"}) from None


async def _solve(call: Call, board: Board, field: bytes) -> Hint:
    """A small board can be as hard as a large one, and only trying tells."""
    position, found = (board.grid, board.mines, field), None
    if board.grid.size <= _LARGEST_QUICK_BOARD:
        found = await in_turn(call, _QUICK_HINTS, hint_if_quick, *position, seconds=_QUICK_SECONDS)
    return found or await in_turn(call, _SLOW_HINTS, hint, *position, seconds=HINT_SECONDS)


def _unrank(call: Call, game_id: str, transaction: Transaction) -> Response | None:
    """A refusal, if the game was ended or paused while the solver ran."""
    match = found(transaction.find(MINESWEEPER, game_id))
    try:
        transaction.play(match, PLAYER, TakeHint())
    except Refusal as refusal:
        return refused(call, refusal, match)
    return None


def _because(grid: Grid, proof: Proof | None) -> Because | UnsetType:
    if proof is None:
        return UNSET
    return Because(Coordinates(*grid.spot(proof.cell)), coordinates_of(grid, proof.numbers), proof.needs_mine_count)
