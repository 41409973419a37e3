"""A seat's and the table screen's routes, and the game master's for handing them out."""

from functools import partial

from parlour.core import SPECTATOR, Viewer
from parlour.core.table_game import HandOver
from parlour.games.werewolves.api import callers, passes
from parlour.games.werewolves.api.base import SEAT, USER, api
from parlour.games.werewolves.api.own_games import open_to, own_match
from parlour.games.werewolves.api.passes import Seated
from parlour.games.werewolves.api.spectators import SPECTATORS
from parlour.games.werewolves.api.wire import examples, seat_answers
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.seat_requests import SeatPlay
from parlour.games.werewolves.api.wire.seat_shapes import Notice, Pass, SeatAnswer, SeatPass, TableView
from parlour.games.werewolves.api.wire.values import path_id
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER, State
from parlour.games.werewolves.rules.table.views import seat_view
from parlour.referee import Match, Transaction
from parlour.tables import actions
from parlour.tables.passes import Place, no_seat
from parlour.tables.rules import TABLES
from parlour.tables.shapes import Handover
from parlour.tables.sitting import Sitting
from parlour.tables.state import Reseat, Table
from parlour.web import Call, Response, empty_reply, json_reply
from parlour.web.http.streams import EVENT_STREAM, Channel

_GAME = SPECTATORS.channel
_LOBBY = Channel[Table](lambda _table, _fact: Notice("table-changed"), id_prefix="lobby-")

_seat_route = partial(api.route, auth=(SEAT,), errors=(401,))
_owner_route = partial(api.route, auth=(USER,), errors=(400, 401))


@_seat_route("GET", "/seat", answers={200: SeatAnswer})
async def read_seat(call: Call) -> Response:
    """Read what this seat knows, and what is asked of it."""
    holder = await passes.seat_holder(call)
    if isinstance(holder, Place):
        return json_reply(seat_answers.lobby_seat(holder.sitting.table.state, holder.who))
    return _seat_reply(holder.match.state, holder.who)


@_seat_route(
    "POST", "/seat/play", body=SeatPlay, example=examples.ABSTENTION, answers={200: SeatAnswer}, errors=(400, 401, 404)
)
async def play_seat(call: Call) -> Response:
    """Answer this seat's prompt."""
    holder = await passes.seat_holder(call)
    asked = call.body(SeatPlay)
    if isinstance(holder, Place):
        raise Denial("BAD_PLAY_SOURCE", "The game has not started.")
    choice = asked.choice(holder.match.state.ids, holder.who)

    def work(transaction: Transaction) -> Response:
        match = transaction.find(WEREWOLVES, holder.match.id)
        if match is None or not holder.is_valid(match):
            raise no_seat()
        asked.require_in_time(match.state)
        actions.require_room_for_a_step(match)
        return _seat_reply(transaction.play(match, holder.viewer, choice).match.state, holder.who)

    return await call.move(WEREWOLVES, holder.match.id, holder.viewer, work)


@_seat_route("GET", "/seat/events", answers={200: EVENT_STREAM})
async def follow_seat(call: Call) -> Response:
    """Follow what this seat is told.

    Each event is a notice. Send `Last-Event-ID` to resume. The stream ends when the game starts, and with the token.
    """
    return _follow(call, await passes.seat_holder(call))


@_seat_route("GET", "/screen", answers={200: TableView})
async def read_screen(call: Call) -> Response:
    """Read what everyone at the table knows. It takes the screen's token or a seat's."""
    holder = await passes.holder_of(call)
    if isinstance(holder, Place):
        return json_reply(seat_answers.lobby(holder.sitting.table.state))
    return json_reply(await SPECTATORS.view(call, holder.match))


@_seat_route("GET", "/screen/events", answers={200: EVENT_STREAM})
async def follow_screen(call: Call) -> Response:
    """Follow what everyone at the table is told."""
    return _follow(call, await passes.holder_of(call), SPECTATOR)


@_owner_route("GET", "/games/{id}/seats", answers={200: list[SeatPass]})
async def list_seats(call: Call) -> Response:
    """List each player's token and link."""
    match = await own_match(call)
    table = await passes.table_of(call, match)
    return json_reply([passes.seat_pass(call, match, table, player) for player in match.state.ids.players])


@_owner_route("GET", "/games/{id}/screen", answers={200: Pass})
async def screen_link(call: Call) -> Response:
    """Get the table screen's token and link."""
    match = await own_match(call)
    return json_reply(passes.screen_pass(call, match, await passes.table_of(call, match)))


@_owner_route("GET", "/games/{id}/events", answers={200: EVENT_STREAM})
async def follow_game(call: Call) -> Response:
    """Follow a game as its game master, to see what the phones do."""
    return call.streams.open(call.request, _GAME, await own_match(call), MASTER)


hand_over_route = partial(
    _owner_route,
    "POST",
    body=Handover,
    body_optional=True,
    example={"to": "phone"},
    answers={200: SeatPass, 204: None},
)


@hand_over_route("/games/{id}/seats/{player}/handover")
async def hand_over_in_game(call: Call) -> Response:
    """Hand a seat to a new phone, or to a bot. Everyone is told, and the old token ends."""
    master, game_id = await callers.user(call), path_id(call)

    def work(transaction: Transaction) -> Response:
        return hand_over(call, transaction, open_to(master, transaction.find(WEREWOLVES, game_id)), MASTER)

    return await call.move(WEREWOLVES, game_id, master.id, work)


def hand_over(call: Call, transaction: Transaction, match: Match[State], actor: Viewer) -> Response:
    player, to_bot = path_id(call, "player"), call.body(Handover, optional=True).to == "bot"
    match = transaction.play(match, actor, HandOver((*match.state.ids.players, player).index(player), to_bot)).match
    table = passes.still_at(match, transaction.find(TABLES, match.parent) if match.parent else None)
    if table:
        sitting = Sitting(table, call.table_games[WEREWOLVES.name], match)
        table = actions.change(transaction, sitting, Reseat(player, to_bot)).table
    return empty_reply() if to_bot else json_reply(passes.seat_pass(call, match, table, player))


def _seat_reply(state: State, player: str) -> Response:
    return json_reply(seat_answers.seat(state.ids, seat_view(state, state.ids.players.index(player))))


def _follow(call: Call, holder: Place | Seated, viewer: Viewer | None = None) -> Response:
    if isinstance(holder, Seated):
        match = holder.match
        presence = call.presence.attending(match.parent or match.id, holder.who)
        return call.streams.open(
            call.request, _GAME, match, viewer or holder.viewer, while_=holder.is_valid, presence=presence
        )

    def is_waiting(table: Match[Table]) -> bool:
        return table.state.match_id is None and holder.is_valid(table)

    table = holder.sitting.table
    presence = call.presence.attending(table.id, holder.who)
    return call.streams.open(call.request, _LOBBY, table, SPECTATOR, while_=is_waiting, presence=presence)
