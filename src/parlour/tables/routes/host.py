"""The games, and all that a table's host can do. None of it shows him a secret."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import UNSET

from parlour.accounts import ACCOUNT, Account
from parlour.core import Refusal
from parlour.core.table_game import HOST, Clock, TableGame
from parlour.core.unknown_fields import unknown_fields
from parlour.referee import Transaction
from parlour.tables import actions, rules, shapes
from parlour.tables.answers import Answers, talk_heard_by
from parlour.tables.callers import THE_HOST, Hosting, own_tables
from parlour.tables.feed import host_stream
from parlour.tables.names import free_bot_name
from parlour.tables.routes.base import NEW_TABLES, api
from parlour.tables.rules import TABLES
from parlour.tables.sitting import Sitting, game_called
from parlour.tables.state import Arrange, Join, Keep, Remove
from parlour.web import Call, Problem, Response, empty_reply, json_reply
from parlour.web.http.streams import EVENT_STREAM
from parlour.web.http.strict_api import ANYONE, refuse_unknown

_host_route = partial(api.guarded, guard=THE_HOST, answers={200: shapes.HostsTable}, errors=(404, 409))


@api.guarded("GET", "/games", ANYONE, answers={200: list[shapes.GameListing]})
async def list_games(call: Call, _caller: None) -> Response:
    """List the games that take seats."""
    return json_reply([_listing(game) for game in call.table_games.values()])


@cache
def _listing(game: TableGame[Any]) -> shapes.GameListing:
    return shapes.GameListing(
        game.name,
        game.title,
        game.description,
        game.min_seats,
        game.max_seats,
        _schema(game.options_type),
        _schema(game.view_type),
    )


def _schema(shape: Any) -> dict[str, Any]:
    """With its own properties at the top, and not behind a reference."""
    schema = msgspec.json.schema(shape)
    own = schema["$defs"][schema.pop("$ref").rpartition("/")[2]] if "$ref" in schema else {}
    return own | schema


@api.guarded(
    "POST", "/tables", ACCOUNT, body=shapes.NewTable, example={"game": "werewolves"}, answers={200: shapes.HostsTable}
)
async def open_table(call: Call, host: Account) -> Response:
    """Open a table that players can join by its code. It closes if 12 hours pass without a game."""
    asked = call.body(shapes.NewTable)
    game, answers = game_called(call, asked.game, status=400), Answers(call)
    call.limiter.spend(NEW_TABLES, call.address)
    return await call.change(
        lambda transaction: json_reply(answers.table(actions.open_table(transaction, host, game, asked.language)))
    )


@api.guarded("GET", "/tables", ACCOUNT, answers={200: list[shapes.HostsTable]})
async def list_tables(call: Call, host: Account) -> Response:
    """List your tables that are not closed, oldest first."""
    return json_reply([Answers(call, sitting.code).table(sitting) for sitting in await own_tables(call, host)])


@_host_route("GET", "/tables/{code}")
async def read_table(call: Call, hosting: Hosting) -> Response:
    """Read a table of yours."""
    return json_reply(Answers(call, hosting.sitting.code).table(hosting.sitting))


@_host_route("GET", "/tables/{code}/talk", answers={200: list[shapes.Message]})
async def read_talk(call: Call, hosting: Hosting) -> Response:
    """Read what the table screen has heard in this game. A game master hears every channel."""
    return json_reply(await talk_heard_by(call, hosting.sitting, HOST))


@_host_route("GET", "/tables/{code}/events", answers={200: EVENT_STREAM})
async def follow_table(call: Call, hosting: Hosting) -> Response:
    """Follow a table of yours, with the talk that you hear."""
    return host_stream(call, hosting.sitting)


@_host_route("PUT", "/tables/{code}/keep", body=shapes.Keeping, example={"isKept": True})
async def keep(call: Call, hosting: Hosting) -> Response:
    """Keep a table for another day: it then closes only after 30 days without a game."""
    return await _change(call, hosting, partial(actions.change, action=Keep(call.body(shapes.Keeping).is_kept)))


@_host_route("DELETE", "/tables/{code}")
async def close(call: Call, hosting: Hosting) -> Response:
    """Close a table. A game that is playing is canceled."""
    return await _change(call, hosting, actions.close)


@_host_route("POST", "/tables/{code}/bots", body=shapes.NewBot, body_optional=True, example={"name": "Robin"})
async def add_bot(call: Call, hosting: Hosting) -> Response:
    """Give a new seat to a bot."""
    typed = call.body(shapes.NewBot, optional=True).name
    name = None if typed is UNSET else actions.player_name(hosting.sitting.game, typed)

    def seat_it(transaction: Transaction, sitting: Sitting) -> Sitting:
        known = (*sitting.players, *sitting.table.state.former)
        join = Join(name or free_bot_name(player.name for player in known), is_bot=True)
        return actions.change(transaction, sitting, join)

    return await _change(call, hosting, seat_it)


@_host_route("DELETE", "/tables/{code}/seats/{player}")
async def remove(call: Call, hosting: Hosting) -> Response:
    """Take a seat away while the table is open, or a latecomer's at any time."""
    return await _change(call, hosting, partial(actions.change, action=Remove(call.path["player"][:100])))


@_host_route("PUT", "/tables/{code}/seats/{player}/mute", body=shapes.Muting, example={"isMuted": True})
async def mute(call: Call, hosting: Hosting) -> Response:
    """Close every channel to a seat's words, or open them again. It still hears, and everyone sees that it is muted."""
    is_muted = call.body(shapes.Muting).is_muted
    return await _change(call, hosting, partial(actions.mute, player_id=call.path["player"], is_muted=is_muted))


@_host_route("PUT", "/tables/{code}/order", body=shapes.Order, example={"players": []})
async def arrange(call: Call, hosting: Hosting) -> Response:
    """Say who sits where, while the table is open."""
    order = tuple(player[:100] for player in call.body(shapes.Order).players)
    return await _change(call, hosting, partial(actions.change, action=Arrange(order)))


@_host_route("POST", "/tables/{code}/start", body=shapes.GameStart, body_optional=True, example={"options": {}})
async def start(call: Call, hosting: Hosting) -> Response:
    """Deal, and start the game."""
    game, raw = hosting.sitting.game, msgspec.json.encode(call.body(shapes.GameStart, optional=True).options)
    options = actions.read_options(game, raw)
    refuse_unknown([f"options.{name}" for name in unknown_fields(raw, game.options_type)])

    def deal(transaction: Transaction, sitting: Sitting) -> Sitting:
        try:
            return actions.start(transaction, sitting, hosting.host, options)
        except Refusal as refusal:
            if isinstance(refusal.reason, rules.Reason):
                raise
            raise Problem(400, refusal.cause, code="bad-options") from None

    return await _change(call, hosting, deal)


@_host_route("POST", "/tables/{code}/clock", body=shapes.ClockOrder, example={"change": "pause"})
async def run_clock(call: Call, hosting: Hosting) -> Response:
    """Pause or resume the game, give its step 30 seconds more, or end the step now."""
    asked = call.body(shapes.ClockOrder)
    step = None if asked.step is UNSET else asked.step
    return await _change(call, hosting, partial(actions.run_clock, clock=Clock(asked.change), step=step))


@_host_route("POST", "/tables/{code}/cancel")
async def cancel(call: Call, hosting: Hosting) -> Response:
    """End the game with no winner. The table stays, and can play again."""
    return await _change(call, hosting, actions.cancel)


@_host_route("POST", "/tables/{code}/again")
async def again(call: Call, hosting: Hosting) -> Response:
    """After a game, open the table again under its code, with the same seats, order, tokens and screen."""
    return await _change(call, hosting, actions.again)


@_host_route("POST", "/tables/{code}/rematch")
async def rematch(call: Call, hosting: Hosting) -> Response:
    """After a game, start the next at once, with the same seats and options."""
    return await _change(call, hosting, partial(actions.rematch, host=hosting.host))


@_host_route(
    "POST",
    "/tables/{code}/seats/{player}/handover",
    body=shapes.TableHandover,
    body_optional=True,
    example={"to": "phone"},
    answers={200: shapes.SeatLink, 204: None},
)
async def hand_over(call: Call, hosting: Hosting) -> Response:
    """Hand a seat to a new phone, or to a bot. Everyone is told, and the old token ends."""
    asked = call.body(shapes.TableHandover, optional=True)
    player, to_bot, answers = call.path["player"], asked.to == "bot", Answers(call)

    def work(transaction: Transaction) -> Response:
        sitting = actions.hand_over(
            transaction, hosting.sitting.again_in(transaction), player, to_bot=to_bot, has_controls=asked.with_controls
        )
        return empty_reply() if to_bot else json_reply(answers.seat_link(sitting, player))

    return await call.move(TABLES, hosting.sitting.code, hosting.host.id, work)


async def _change(call: Call, hosting: Hosting, act: Callable[[Transaction, Sitting], Sitting]) -> Response:
    answers = Answers(call, hosting.sitting.code)

    def work(transaction: Transaction) -> Response:
        return json_reply(answers.table(act(transaction, hosting.sitting.again_in(transaction))))

    return await call.move(TABLES, hosting.sitting.code, hosting.host.id, work)
