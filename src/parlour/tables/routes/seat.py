"""Taking a seat, and what a seat and the table screen can do."""

from collections.abc import Callable
from functools import partial

from parlour.core import SPECTATOR
from parlour.referee import Transaction
from parlour.tables import actions, shapes
from parlour.tables.answers import Answers, talk_heard_by
from parlour.tables.callers import A_NEWCOMER, WHOEVER_HAS_THE_CODE
from parlour.tables.feed import seat_stream
from parlour.tables.passes import SEAT, SEAT_OR_SCREEN, SEAT_TO_CLAIM, Place
from parlour.tables.routes.base import api
from parlour.tables.rules import TABLES
from parlour.tables.sitting import Sitting
from parlour.tables.spectators import ANY_SPECTATOR, Watched
from parlour.tables.state import Claim, Remove, Rename
from parlour.web import Call, Problem, Response, empty_reply, json_reply
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.streams import EVENT_STREAM

MESSAGES = per_minute(120, "messages from one seat")

_code_route = partial(api.guarded, guard=WHOEVER_HAS_THE_CODE, errors=(404, 409))
_seat_route = partial(api.guarded, guard=SEAT, answers={200: shapes.SeatState}, errors=(404, 409))
_screen_route = partial(api.guarded, "GET", guard=ANY_SPECTATOR, errors=(404,))


@_code_route(
    "POST",
    "/tables/{code}/seats",
    guard=A_NEWCOMER,
    body=shapes.NewSeat,
    example={"name": "Fay"},
    answers={200: shapes.SeatLink},
)
async def join(call: Call, found: Sitting) -> Response:
    """Take a seat at an open table. No account is needed."""
    asked = call.body(shapes.NewSeat)
    name, answers = actions.player_name(found.game, asked.name), Answers(call)

    def work(transaction: Transaction) -> Response:
        sitting = actions.join(transaction, found.again_in(transaction), name, can_wait=asked.can_wait)
        return json_reply(answers.seat_link(sitting, sitting.table.state.everyone[-1].id))

    return await call.move(TABLES, found.code, f"guest {name}", work)


@_code_route("GET", "/tables/{code}/screen", answers={200: shapes.Link})
async def screen_link(call: Call, sitting: Sitting) -> Response:
    """Get the table screen's token for an open table. No account is needed."""
    return json_reply(Answers(call).screen_link(sitting))


@_seat_route("GET", "/seat")
async def read_seat(call: Call, place: Place) -> Response:
    """Read what this seat knows, and what is asked of it."""
    return json_reply(Answers(call, place.sitting.code).seat(place.sitting, place.who))


@_seat_route(
    "POST", "/seat/play", body=shapes.PromptAnswer, example={"prompt": "1.1-night-0-all-elect-sheriff", "picks": {}}
)
async def play(call: Call, place: Place) -> Response:
    """Answer this seat's prompt. An old `prompt` is 409, and picks that don't fit are 400."""
    asked = call.body(shapes.PromptAnswer)
    return await _change(
        call, place, lambda transaction, now: actions.play(transaction, now, asked.prompt, asked.picks)
    )


@_seat_route("PATCH", "/seat", body=shapes.NewName, example={"name": "Fay B"})
async def rename(call: Call, place: Place) -> Response:
    """Change this seat's name, while the table is open."""
    action = Rename(place.who, actions.player_name(place.sitting.game, call.body(shapes.NewName).name))
    return await _change(
        call, place, lambda transaction, now: actions.change(transaction, now.sitting, action, now.who)
    )


@_seat_route(
    "POST",
    "/seat/claim",
    guard=SEAT_TO_CLAIM,
    body=shapes.SeatClaim,
    example={"nonce": "4f0c2b7e9a1d4c58"},
    answers={200: shapes.SeatLink},
)
async def claim(call: Call, place: Place) -> Response:
    """Exchange the token from a handover for one that only this device has. Any other token stays as it is."""
    nonce, answers = call.body(shapes.SeatClaim).nonce, Answers(call)

    def work(transaction: Transaction) -> Response:
        now = place.again_in(transaction)
        sitting = now.sitting
        if now.player and now.player.claim == "":
            sitting = actions.change(transaction, sitting, Claim(now.who, nonce), now.who)
        return json_reply(answers.seat_link(sitting, now.who))

    return await _as_seat(call, place, work)


@_seat_route("DELETE", "/seat", answers={204: None})
async def leave(call: Call, place: Place) -> Response:
    """Give this seat up, while the table is open. Its token ends."""

    def work(transaction: Transaction) -> Response:
        actions.change(transaction, place.again_in(transaction).sitting, Remove(place.who), place.who)
        return empty_reply()

    return await _as_seat(call, place, work)


@_seat_route(
    "POST",
    "/seat/say",
    body=shapes.NewMessage,
    example={"channel": "all", "text": "Good evening"},
    answers={200: shapes.Message},
    errors=(403, 404, 409),
)
async def say(call: Call, place: Place) -> Response:
    """Say something. A channel that is closed to this seat is 403, whether or not it exists."""
    asked = call.body(shapes.NewMessage)
    if asked.text.isspace():
        raise Problem(400, "A message can't be blank.")
    call.limiter.spend(MESSAGES, place.who)

    def work(transaction: Transaction) -> Response:
        actions.say(transaction, place.again_in(transaction).sitting, place.who, asked.channel, asked.text)
        return json_reply(shapes.Message(asked.channel, place.who, asked.text))

    return await _as_seat(call, place, work)


@_seat_route("GET", "/seat/talk", answers={200: list[shapes.Message]})
async def read_talk(call: Call, place: Place) -> Response:
    """Read all that this seat has heard in this game, oldest first."""
    return json_reply(await talk_heard_by(call, place.sitting, place.viewer))


@_seat_route("GET", "/seat/events", answers={200: EVENT_STREAM})
async def follow_seat(call: Call, place: Place) -> Response:
    """Follow this seat, from the lobby through every game. While it is open, the seat `isConnected`.

    An event's `type` is `table`, `game`, `talk` or `presence`. Send `Last-Event-ID` to resume.
    """
    return seat_stream(call, place, place.viewer)


@_screen_route("/screen", answers={200: shapes.SpectatorState})
async def read_screen(call: Call, seen: Place | Watched) -> Response:
    """Read what everyone knows of a table, or of the match that a spectator's key opens."""
    if isinstance(seen, Place):
        return json_reply(Answers(call, seen.sitting.code).screen(seen.sitting))
    spectators, match = seen
    view = await spectators.view(call, match)
    return json_reply(shapes.SpectatorState(game=spectators.game, status=spectators.status(match.state), view=view))


@api.guarded("GET", "/screen/talk", SEAT_OR_SCREEN, answers={200: list[shapes.Message]}, errors=(404,))
async def read_public_talk(call: Call, place: Place) -> Response:
    """Read what the table screen has heard in this game, oldest first."""
    return json_reply(await talk_heard_by(call, place.sitting, SPECTATOR))


@_screen_route("/screen/events", answers={200: EVENT_STREAM})
async def follow_screen(call: Call, seen: Place | Watched) -> Response:
    """Follow what everyone is told. A match that has no table has only events of the `type` `game`."""
    if isinstance(seen, Place):
        return seat_stream(call, seen, SPECTATOR)
    return call.streams.open(call.request, seen.spectators.screen_channel, seen.match, SPECTATOR)


async def _change(call: Call, place: Place, act: Callable[[Transaction, Place], Sitting]) -> Response:
    answers = Answers(call, place.sitting.code)
    return await _as_seat(
        call,
        place,
        lambda transaction: json_reply(answers.seat(act(transaction, place.again_in(transaction)), place.who)),
    )


async def _as_seat(call: Call, place: Place, work: Callable[[Transaction], Response]) -> Response:
    return await call.move(TABLES, place.sitting.code, place.who, work)
