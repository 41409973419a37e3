"""The host's pages. They are rendered from what everyone at the table knows, since the host may be playing."""

import segno
from markupsafe import Markup

from parlour.games.werewolves.api import passes
from parlour.games.werewolves.api.own_tables import as_hosted, own_table
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules.table.views import public_view
from parlour.tables.passes import SCREEN, link_for
from parlour.web import Call, Response


def qr_code(url: str) -> Markup:
    """Dark on white in either theme: not every camera reads it the other way round."""
    return Markup(segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, dark="#110f1d", light="#fff"))


pages.helpers |= {"qr_code": qr_code}


@pages.route("/tables/{code}")
async def host_page(call: Call) -> Response:
    return pages.render(call.request, "table/page.html")


@pages.route("/tables/{code}/parts")
async def host_page_parts(call: Call) -> Response:
    table = as_hosted(call, (await own_table(call)).sitting)
    return pages.render(call.request, "table/parts.html", table=table)


@pages.route("/tables/{code}/controls")
async def host_controls(call: Call) -> Response:
    sitting = (await own_table(call)).sitting
    table, game = as_hosted(call, sitting), sitting.match
    view = public_view(game.state) if game else None
    return pages.render(call.request, "table/controls.html", table=table, view=view)


@pages.route("/pass")
async def pass_to_scan(call: Call) -> Response:
    """The caller's own token as a QR code, for another device to take."""
    holder = await passes.holder_of(call)
    name = None
    if isinstance(holder, passes.Seated) and holder.who != SCREEN:
        name = passes.seat_pass(call, holder.match, None, holder.who).name
    return pages.render(
        call.request, "table/pass.html", url=link_for(call, pages.name, call.authorization[1]), name=name
    )
