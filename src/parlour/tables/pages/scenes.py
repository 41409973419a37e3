"""What the fragments of a seat's page and of the table screen are drawn from."""

from typing import Any

from parlour.core import SPECTATOR, Instant
from parlour.referee import current_time
from parlour.tables.answers import Answers, talk_heard_by
from parlour.tables.passes import Place, join_url
from parlour.web import Call, Pages, Response

MESSAGES_SHOWN = 200


def detour(pages: Pages, call: Call, place: Place) -> Response | None:
    """What a seat's page gets in place of its view, while it must first be claimed or has only to watch."""
    if place.player and place.player.claim == "":
        return pages.render(call.request, "tables/detour.html", to="claim")
    return pages.render(call.request, "tables/detour.html", to="watch") if place.number is None else None


async def seat_scene(call: Call, place: Place) -> dict[str, Any]:
    sitting = place.sitting
    table = Answers(call, sitting.code).seat(sitting, place.who)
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
