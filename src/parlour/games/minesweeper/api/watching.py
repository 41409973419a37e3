"""Replays, and watch links, which let others follow a game and never play it."""

import re
from typing import Final

from msgspec import Struct

from parlour.core import SPECTATOR, Refusal
from parlour.games.minesweeper import records
from parlour.games.minesweeper.api import answers
from parlour.games.minesweeper.api.answers import CellChange, Coordinates, WatchedGame, WrongTime
from parlour.games.minesweeper.api.base import api, found, game_id_in, game_in, refused
from parlour.games.minesweeper.api.requests import WATCH_ID_PATTERN, WatchId
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, Moved, MoveName, State, Status, view_at
from parlour.games.minesweeper.rules.game import check_ended, check_unsealed
from parlour.referee import Match, Transaction, current_time
from parlour.web import Call, Response, json_reply
from parlour.web.http.network import address_for_phones
from parlour.web.http.spectators import Spectators
from parlour.web.http.streams import EVENT_STREAM, Channel


class WatchLink(Struct):
    watch_id: WatchId
    url: str


class PastMove(Struct):
    """`spot` is null for a pause and a resume. `status` and `elapsed_ms` are as the move left them."""

    move: MoveName
    spot: Coordinates | None
    status: Status
    elapsed_ms: int
    cell_changes: list[CellChange]


def _past_move(match: Match[State], fact: Moved) -> PastMove:
    grid = match.state.board.grid
    spot = None if fact.cell is None else Coordinates(*grid.spot(fact.cell))
    return PastMove(fact.name, spot, fact.status, fact.elapsed_ms, answers.cell_changes(grid, fact))


async def _find(call: Call, key: str) -> Match[State] | None:
    match_id = await call.referee.look_up(records.watched_match, key) if re.fullmatch(WATCH_ID_PATTERN, key) else None
    return await call.referee.find(MINESWEEPER, match_id) if match_id else None


async def _view(_call: Call, match: Match[State]) -> WatchedGame:
    now = current_time()
    return answers.watched(view_at(match.state, now), now)


SPECTATORS: Final = Spectators[State](
    game=MINESWEEPER.name,
    find=_find,
    status=lambda state: "over" if state.ending else "playing",
    view=_view,
    channel=Channel(_past_move),
)


@api.route("GET", "/{id}/replay", answers={200: list[PastMove], 409: WrongTime}, errors=(404,))
async def replay(call: Call) -> Response:
    """Read every move of a game that has ended."""
    match = await game_in(call)
    try:
        check_ended(match.state)
        check_unsealed(match.state, current_time())
    except Refusal as refusal:
        return refused(call, refusal, match)
    return await _moves_of(call, match)


@api.route("POST", "/{id}/watch", answers={200: WatchLink, 409: WrongTime}, errors=(404,))
async def make_link(call: Call) -> Response:
    """Get the game's watch link, which is always the same."""
    game_id, site = game_id_in(call), address_for_phones(call)

    def work(transaction: Transaction) -> Response:
        match = found(transaction.find(MINESWEEPER, game_id))
        try:
            check_unsealed(match.state, transaction.now)
        except Refusal as refusal:
            return refused(call, refusal, match)
        watch_id = records.watch_id_for(transaction, game_id)
        return json_reply(WatchLink(watch_id, f"{site}/play/minesweeper/watch/{watch_id}"))

    return await call.move(MINESWEEPER, game_id, PLAYER, work)


@api.route("GET", "/watch/{watch_id}", answers={200: WatchedGame}, errors=(404,))
async def watch(call: Call) -> Response:
    """Read a game by its watch link: all but its id."""
    return json_reply(await _view(call, await watched_in(call)))


@api.route("GET", "/watch/{watch_id}/moves", answers={200: list[PastMove]}, errors=(404,))
async def watch_moves(call: Call) -> Response:
    """Read a watched game's moves so far."""
    return await _moves_of(call, await watched_in(call))


@api.route("GET", "/watch/{watch_id}/events", answers={200: EVENT_STREAM}, errors=(404,))
async def follow(call: Call) -> Response:
    """Follow a watched game. Each event is a move, numbered from 1; `Last-Event-ID` skips those that you have."""
    return call.streams.open(call.request, SPECTATORS.channel, await watched_in(call), SPECTATOR)


async def watched_in(call: Call) -> Match[State]:
    return found(await _find(call, call.path["watch_id"]))


async def _moves_of(call: Call, match: Match[State]) -> Response:
    return json_reply([_past_move(match, fact) for fact in await call.referee.history(match, SPECTATOR)])
