"""The shared tables, under the routes and in the shapes that Werewolves had first."""

from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from parlour.core.table_game import HOST, Clock
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import USER, api
from parlour.games.werewolves.api.own_tables import as_hosted, hosted_tables, own_table, screen_pass
from parlour.games.werewolves.api.routes.seats import hand_over, hand_over_route
from parlour.games.werewolves.api.wire import examples
from parlour.games.werewolves.api.wire.seat_requests import Newcomer, SeatOrder, Start
from parlour.games.werewolves.api.wire.seat_shapes import HostedTable, Pass, SeatPass
from parlour.games.werewolves.api.wire.values import clean_name, path_id
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.referee import Transaction
from parlour.tables import actions
from parlour.tables.callers import open_table_in_path
from parlour.tables.passes import link_for, table_token
from parlour.tables.routes.base import NEW_TABLES
from parlour.tables.rules import TABLES
from parlour.tables.shapes import ClockOrder
from parlour.tables.sitting import Sitting, no_table
from parlour.tables.state import Action, Arrange, Join, Remove
from parlour.web import Call, Response, json_reply

_host_route = partial(api.route, auth=(USER,), answers={200: HostedTable}, errors=(400, 401))


@_host_route("POST", "/tables")
async def open_table(call: Call) -> Response:
    """Open a table that players can join by its code, until its game starts or 12 hours have passed."""
    host, game = await callers.user(call), call.table_games[WEREWOLVES.name]
    call.limiter.spend(NEW_TABLES, call.address)
    return await call.change(
        lambda transaction: json_reply(as_hosted(call, actions.open_table(transaction, host, game)))
    )


@_host_route("GET", "/tables", answers={200: list[HostedTable]})
async def list_tables(call: Call) -> Response:
    """List your tables that are open or playing."""
    return json_reply(await hosted_tables(call))


@_host_route("GET", "/tables/{code}")
async def read_table(call: Call) -> Response:
    """Read a table of yours."""
    return json_reply(as_hosted(call, (await own_table(call)).sitting))


@api.route(
    "POST", "/tables/{code}/seats", body=Newcomer, example={"name": "Fay"}, answers={200: SeatPass}, errors=(400, 404)
)
async def join(call: Call) -> Response:
    """Take a seat at an open table. No account is needed."""
    name = _name_in(call)
    found = await _open_table(call)

    def work(transaction: Transaction) -> Response:
        sitting = actions.join(transaction, found.again_in(transaction), name)
        token = table_token(sitting.table, player := sitting.players[-1].id)
        return json_reply(SeatPass(token, link_for(call, WEREWOLVES.name, token), player, name))

    return await call.move(TABLES, found.code, f"guest {name}", work)


@api.route("GET", "/tables/{code}/screen", answers={200: Pass}, errors=(404,))
async def watch(call: Call) -> Response:
    """Get the table screen's token for an open table. No account is needed."""
    return json_reply(screen_pass(call, await _open_table(call)))


@_host_route("POST", "/tables/{code}/bots", body=Newcomer, example={"name": "Robin"})
async def add_bot(call: Call) -> Response:
    """Give a new seat to a bot."""
    return await _in_lobby(call, lambda: Join(_name_in(call), is_bot=True))


@_host_route("DELETE", "/tables/{code}/seats/{player}")
async def dismiss(call: Call) -> Response:
    """Take a seat away, before the game starts."""
    return await _in_lobby(call, lambda: Remove(path_id(call, "player")))


@_host_route("PUT", "/tables/{code}/order", body=SeatOrder, example=examples.ORDER)
async def arrange(call: Call) -> Response:
    """Say who sits where, before the game starts."""
    return await _in_lobby(call, lambda: Arrange(call.body(SeatOrder).players))


@_host_route("POST", "/tables/{code}/start", body=Start, example=examples.DECK)
async def start(call: Call) -> Response:
    """Deal the cards and start the game. The code expires."""
    host = await callers.user(call)
    return await _change(
        call, lambda transaction, sitting: actions.start(transaction, sitting, host, call.body(Start).table_options())
    )


@_host_route("POST", "/tables/{code}/clock", body=ClockOrder, example={"change": "pause"}, errors=(400, 401, 409))
async def run_clock(call: Call) -> Response:
    """Pause or resume a game without a game master, give its step 30 seconds more, or end the step now."""

    def act(transaction: Transaction, sitting: Sitting) -> Sitting:
        asked = call.body(ClockOrder)
        return actions.run_clock(transaction, sitting, Clock(asked.change), None if asked.step is UNSET else asked.step)

    return await _change(call, act)


@hand_over_route("/tables/{code}/seats/{player}/handover")
async def hand_over_at_table(call: Call) -> Response:
    """Hand a seat to a new phone, or to a bot. Everyone is told, and the old token ends."""
    return await _as_host(
        call, lambda transaction, sitting: hand_over(call, transaction, actions.started(sitting), HOST)
    )


@_host_route("DELETE", "/tables/{code}")
async def close(call: Call) -> Response:
    """Close a table, or cancel its game."""
    return await _change(
        call, lambda transaction, one: (actions.cancel if one.match else actions.close)(transaction, one)
    )


async def _in_lobby(call: Call, action: Callable[[], Action]) -> Response:
    return await _change(call, lambda transaction, sitting: actions.change(transaction, sitting, action()))


async def _change(call: Call, act: Callable[[Transaction, Sitting], Sitting]) -> Response:
    return await _as_host(call, lambda transaction, sitting: json_reply(as_hosted(call, act(transaction, sitting))))


async def _as_host(call: Call, work: Callable[[Transaction, Sitting], Response]) -> Response:
    host, found = await own_table(call)
    return await call.move(
        TABLES, found.code, host.id, lambda transaction: work(transaction, found.again_in(transaction))
    )


async def _open_table(call: Call) -> Sitting:
    if (sitting := await open_table_in_path(call)).game.rules is not WEREWOLVES:
        raise no_table()
    return sitting


def _name_in(call: Call) -> str:
    return actions.player_name(call.table_games[WEREWOLVES.name], clean_name(call.body(Newcomer).name))
