"""Tables: joining one by its code, and all that its host can do. None of it shows the host a secret."""

import secrets
from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from parlour.accounts import Account
from parlour.games.werewolves.api import callers, passes
from parlour.games.werewolves.api.base import USER, api
from parlour.games.werewolves.api.limits import (
    require_none_playing,
    require_room_for_a_game,
    require_room_for_a_step,
    require_room_for_a_table,
)
from parlour.games.werewolves.api.own_tables import as_hosted, hosted_by, hosted_tables, own_table, path_code
from parlour.games.werewolves.api.passes import CODE_LENGTH, CODE_LETTERS
from parlour.games.werewolves.api.routes.seats import hand_over, hand_over_route
from parlour.games.werewolves.api.wire import examples
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.seat_requests import ClockChange, Newcomer, SeatOrder, Start
from parlour.games.werewolves.api.wire.seat_shapes import HostedTable, Pass, SeatPass
from parlour.games.werewolves.api.wire.values import clean_name, new_id, path_id
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES, Arrange, Close, Dismiss, Join, Lobby, LobbyMove
from parlour.games.werewolves.rules.match import Cancel, State
from parlour.games.werewolves.rules.table.state import HOST, Clock
from parlour.referee import Match, Transaction
from parlour.web import Call, Problem, Response, json_reply
from parlour.web.http.rate_limits import per_minute

NEW_TABLES = per_minute(600, "new tables")
WRONG_CODES = per_minute(200, "wrong table codes")

_host_route = partial(api.route, auth=(USER,), answers={200: HostedTable}, errors=(400, 401))


@_host_route("POST", "/tables")
async def open_table(call: Call) -> Response:
    """Open a table that players can join by its code, until its game starts or 12 hours have passed."""
    host = await callers.user(call)
    call.limiter.spend(NEW_TABLES, call.address)

    def work(transaction: Transaction) -> Response:
        require_room_for_a_table(transaction, host)
        while transaction.find(LOBBIES, code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))):
            pass
        return json_reply(as_hosted(call, transaction.open(LOBBIES, code, None, owner=host.id), None))

    return await call.change(work)


@_host_route("GET", "/tables", answers={200: list[HostedTable]})
async def list_tables(call: Call) -> Response:
    """List your tables that are open or playing."""
    return json_reply(await hosted_tables(call))


@_host_route("GET", "/tables/{code}")
async def read_table(call: Call) -> Response:
    """Read a table of yours."""
    table, _game = await own_table(call)
    return json_reply(table)


@api.route(
    "POST", "/tables/{code}/seats", body=Newcomer, example={"name": "Fay"}, answers={200: SeatPass}, errors=(400, 404)
)
async def join(call: Call) -> Response:
    """Take a seat at an open table. No account is needed."""
    name = clean_name(call.body(Newcomer).name)
    code = (await _guess(call)).id

    def work(transaction: Transaction) -> Response:
        lobby = _still_open(transaction.find(LOBBIES, code))
        return json_reply(passes.guest_pass(call, transaction.play(lobby, "guest", Join(name)).match))

    return await call.move(LOBBIES, code, f"guest {name}", work)


@api.route("GET", "/tables/{code}/screen", answers={200: Pass}, errors=(404,))
async def watch(call: Call) -> Response:
    """Get the table screen's token for an open table. No account is needed."""
    return json_reply(passes.screen_pass(call, await _guess(call)))


@_host_route("POST", "/tables/{code}/bots", body=Newcomer, example={"name": "Robin"})
async def add_bot(call: Call) -> Response:
    """Give a new seat to a bot."""
    return await _in_lobby(call, lambda: Join(clean_name(call.body(Newcomer).name), is_bot=True))


@_host_route("DELETE", "/tables/{code}/seats/{player}")
async def dismiss(call: Call) -> Response:
    """Take a seat away, before the game starts."""
    return await _in_lobby(call, lambda: Dismiss(path_id(call, "player")))


@_host_route("PUT", "/tables/{code}/order", body=SeatOrder, example=examples.ORDER)
async def arrange(call: Call) -> Response:
    """Say who sits where, before the game starts."""
    return await _in_lobby(call, lambda: Arrange(call.body(SeatOrder).players))


@_host_route("POST", "/tables/{code}/start", body=Start, example=examples.DECK)
async def start(call: Call) -> Response:
    """Deal the cards and start the game. The code expires."""
    game_id = new_id()

    def work(transaction: Transaction, host: Account, lobby: Match[Lobby]) -> Response:
        asked = call.body(Start)
        lobby = transaction.play(lobby, HOST, Close(game_id)).match
        if asked.has_game_master:
            require_none_playing(transaction, host)
        require_room_for_a_game(transaction, host)
        game = transaction.open(WEREWOLVES, game_id, asked.gathering(lobby.state), owner=host.id)
        return json_reply(as_hosted(call, lobby, game))

    return await _as_host(call, work)


@_host_route("POST", "/tables/{code}/clock", body=ClockChange, example={"change": "pause"}, errors=(400, 401, 409))
async def run_clock(call: Call) -> Response:
    """Pause or resume a game without a game master, give its step 30 seconds more, or end the step now."""

    def work(transaction: Transaction, _host: Account, lobby: Match[Lobby]) -> Response:
        asked, game = call.body(ClockChange), _started(transaction, lobby)
        if asked.step not in (UNSET, game.state.table.steps_opened):
            raise Problem(409, "The game has moved on since this was asked for.")
        require_room_for_a_step(game)
        return json_reply(as_hosted(call, lobby, transaction.play(game, HOST, Clock(asked.change)).match))

    return await _as_host(call, work)


@hand_over_route("/tables/{code}/seats/{player}/handover")
async def hand_over_at_table(call: Call) -> Response:
    """Hand a seat to a new phone, or to a bot. Everyone is told, and the old token ends."""
    return await _as_host(
        call, lambda transaction, _host, lobby: hand_over(call, transaction, _started(transaction, lobby), HOST)
    )


@_host_route("DELETE", "/tables/{code}")
async def close(call: Call) -> Response:
    """Close a table, or cancel its game."""

    def work(transaction: Transaction, _host: Account, lobby: Match[Lobby]) -> Response:
        if lobby.state.game_id is None:
            return json_reply(as_hosted(call, transaction.play(lobby, HOST, Close()).match, None))
        return json_reply(as_hosted(call, lobby, transaction.play(_started(transaction, lobby), HOST, Cancel()).match))

    return await _as_host(call, work)


async def _in_lobby(call: Call, move: Callable[[], LobbyMove]) -> Response:
    def work(transaction: Transaction, _host: Account, lobby: Match[Lobby]) -> Response:
        require_room_for_a_step(lobby)
        return json_reply(as_hosted(call, transaction.play(lobby, HOST, move()).match, None))

    return await _as_host(call, work)


async def _as_host(call: Call, work: Callable[[Transaction, Account, Match[Lobby]], Response]) -> Response:
    host, code = await callers.user(call), path_code(call)
    hosted_by(host, await call.referee.find(LOBBIES, code))  # first, so that a stranger's keys can't probe for codes
    return await call.move(
        LOBBIES,
        code,
        host.id,
        lambda transaction: work(transaction, host, hosted_by(host, transaction.find(LOBBIES, code))),
    )


async def _guess(call: Call) -> Match[Lobby]:
    """The open table with the code in the path. Once the misses are used up, a hit is refused too."""
    call.limiter.spend(WRONG_CODES, call.address)
    lobby = _still_open(await call.referee.find(LOBBIES, path_code(call)))
    call.limiter.refund(WRONG_CODES, call.address)
    return lobby


def _still_open(lobby: Match[Lobby] | None) -> Match[Lobby]:
    if lobby is None or lobby.state.status != "open":
        raise Denial("NOT_FOUND", "No open table has this code: it is mistyped, or the game has started.")
    return lobby


def _started(transaction: Transaction, lobby: Match[Lobby]) -> Match[State]:
    game = transaction.find(WEREWOLVES, lobby.state.game_id) if lobby.state.game_id else None
    if game is None:
        raise Denial("BAD_REQUEST", "The game has not started.")
    return game
