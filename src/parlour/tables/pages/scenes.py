"""What the fragments of a seat's page and of the table screen are drawn from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from parlour.core import SPECTATOR, Instant
from parlour.referee import current_time
from parlour.tables.answers import Answers, talk_heard_by
from parlour.tables.passes import Place, join_url
from parlour.tables.shapes import Message
from parlour.web import Call, Pages, Response

MESSAGES_SHOWN = 200


class Line(NamedTuple):
    """A message, with all that is drawn of it."""

    speaker: str | None
    label: str | None
    """Of a private channel."""
    text: str
    is_mine: bool


def lines_of(
    talk: Sequence[Message], players: Sequence[Any], label: Callable[[str], str], me: str | None
) -> list[Line]:
    names = {player.id: player.name for player in players}
    labels = {channel: label(channel) for channel in {one.channel for one in talk} - {"all"}}
    return [Line(names.get(one.player), labels.get(one.channel), one.text, one.player == me) for one in talk]


def detour(pages: Pages, call: Call, place: Place) -> Response | None:
    """What a seat's page gets in place of its view, while it must first be claimed or has only to watch."""
    if place.player and place.player.claim == "":
        return pages.render(call.request, "tables/detour.html", to="claim")
    return pages.render(call.request, "tables/detour.html", to="watch") if place.number is None else None


def is_for_talk(call: Call) -> bool:
    """Whether the page has heard of nothing but messages since it last asked."""
    return call.request.query_params.get("only") == "talk"


async def seat_scene(call: Call, place: Place, *, has_game: bool = True) -> dict[str, Any]:
    sitting = place.sitting
    table = Answers(call, sitting.code).seat(sitting, place.who, has_game=has_game)
    talk = await talk_heard_by(call, sitting, place.viewer)
    return {"table": table, "talk": talk[-MESSAGES_SHOWN:]}


async def screen_scene(call: Call, place: Place) -> dict[str, Any]:
    """A seat's token shows no more here than the screen's."""
    sitting = place.sitting
    table = Answers(call, sitting.code).screen(sitting)
    talk = await talk_heard_by(call, sitting, SPECTATOR)
    return {
        "table": table,
        "talk": talk[-MESSAGES_SHOWN:],
        "join_url": join_url(call, sitting.table),
        "latecomer": place.player if place.number is None else None,
    }


def ms_left(ends_at: Instant | None, paused_at: Instant | None) -> int | None:
    """A length of time and not an instant, since a phone's clock may be wrong."""
    return None if ends_at is None else max(0, ends_at - (paused_at or current_time()))
