"""The shared templates, scripts and styles, and the routes that are the same for every game."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Final, NamedTuple

import segno
from markupsafe import Markup
from starlette.requests import Request

from parlour.accounts import ACCOUNT
from parlour.core.prompts import LONGEST_MESSAGE
from parlour.tables.answers import Answers
from parlour.tables.callers import hosting, own_tables
from parlour.tables.names import LONGEST_NAME
from parlour.tables.pages.scenes import lines_of
from parlour.tables.passes import link_for
from parlour.tables.sitting import CODE_LENGTH, Sitting
from parlour.web import Call, Pages, Response

_FINISHED_LISTED: Final = 3


@lru_cache(maxsize=256)
def _qr_code(url: str) -> Markup:
    """Dark on white in either theme: not every camera reads it the other way round."""
    return Markup(segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, dark="#110f1d", light="#fff"))


TABLE_PAGES: Final = Pages(
    name="tables",
    folder=Path(__file__).parent,
    helpers={
        "qr_code": _qr_code,
        "lines_of": lines_of,
        "CODE_LENGTH": CODE_LENGTH,
        "LONGEST_NAME": LONGEST_NAME,
        "LONGEST_MESSAGE": LONGEST_MESSAGE,
    },
)


class Templates(NamedTuple):
    """A game's own. Every page extends `frame`, and each of the others extends its namesake in `tables/`."""

    frame: str = "frame.html"
    host: str = "host.html"
    controls: str = "tables/controls.html"
    seat: str = "seat.html"
    screen: str = "screen.html"


def add_table_routes(
    pages: Pages, templates: Templates, *, emblem: str, side_label: Callable[[Request, str], str]
) -> None:
    """For pages that are based on `TABLE_PAGES`. `emblem` is the address of a square picture.

    The game adds the routes that take a seat's or a screen's token: `/seat/view`, `/screen/scene` and `/pass`.
    """
    pages.helpers |= {"HOME": pages.prefix, "FRAME": templates.frame, "EMBLEM": emblem}

    @pages.route("/join")
    @pages.route("/join/{code}")
    async def join(call: Call) -> Response:
        """The code is not looked up here: only the API tells whether it is right, and limits the guesses."""
        return pages.render(call.request, "tables/join.html", code=call.path.get("code", ""))

    @pages.route("/seat")
    async def seat(call: Call) -> Response:
        return pages.render(call.request, templates.seat)

    @pages.route("/screen")
    async def screen(call: Call) -> Response:
        return pages.render(call.request, templates.screen)

    @pages.route("/tables/{code}")
    async def host(call: Call) -> Response:
        return pages.render(call.request, templates.host)

    async def for_host(call: Call, template: str) -> Response:
        """It is drawn from what everyone at the table knows, since the host may be playing."""
        sitting = (await hosting(call)).sitting
        table = Answers(call, sitting.code).table(sitting)
        match_id, is_led = sitting.table.state.match_id, sitting.match and sitting.game.has_master(sitting.match.state)
        return pages.render(
            call.request,
            template,
            table=table,
            match_id=match_id,
            has_master=is_led,
            side_label=partial(side_label, call.request),
        )

    @pages.route("/tables/{code}/parts")
    async def host_parts(call: Call) -> Response:
        return await for_host(call, "tables/host-parts.html")

    @pages.route("/tables/{code}/controls")
    async def host_controls(call: Call) -> Response:
        return await for_host(call, templates.controls)


async def listed_tables(pages: Pages, call: Call) -> list[Sitting]:
    """The caller's tables of this game, for `tables/listing.html`: those in use, and then the last few that ended."""
    tables = await own_tables(call, await ACCOUNT.identify(call))
    newest = [one for one in reversed(tables) if one.game.name == pages.name]
    in_use = [one for one in newest if one.status != "over" or one.table.state.is_kept]
    return in_use + [one for one in newest if one not in in_use][:_FINISHED_LISTED]


def pass_sheet(pages: Pages, call: Call, name: str | None) -> Response:
    """The caller's own token as a QR code, for another device to take. The table screen has no `name`."""
    url = link_for(call, pages.name, call.authorization[1])
    return pages.render(call.request, "tables/pass.html", url=url, name=name)
