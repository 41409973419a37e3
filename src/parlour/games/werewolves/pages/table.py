"""The pages that all tables share, and what Werewolves adds to them: games that their master dealt without a table."""

from typing import NamedTuple

from parlour.games.werewolves.api import passes
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules.match import State
from parlour.referee import Match
from parlour.tables.pages.base import Templates, add_table_routes, pass_sheet
from parlour.tables.passes import SCREEN, Place, place_of
from parlour.tables.rules import TABLES
from parlour.web import Call, Response

add_table_routes(
    pages,
    Templates("werewolves.html", "table/page.html", "table/controls.html", "seat/shell.html", "screen/page.html"),
    emblem="/static/werewolves/roles/back.svg",
    side_label=lambda request, side: pages.markup(request, "table/side.html", side=side),
)


class Whereabouts(NamedTuple):
    """It has at least one of the two."""

    place: Place | None
    match: Match[State] | None


async def whereabouts(call: Call, holder: Place | passes.Seated) -> Whereabouts:
    if isinstance(holder, Place):
        return Whereabouts(holder, holder.sitting.match)
    if holder.place:
        return Whereabouts(holder.place, holder.match)
    if holder.match.parent and await call.referee.find(TABLES, holder.match.parent):
        place = await place_of(call)
        return Whereabouts(place, place.sitting.match)
    return Whereabouts(None, holder.match)


@pages.route("/pass")
async def pass_to_scan(call: Call) -> Response:
    holder = await passes.holder_of(call)
    name = None
    if isinstance(holder, passes.Seated) and holder.who != SCREEN:
        name = passes.seat_pass(call, holder.match, None, holder.who).name
    return pass_sheet(pages, call, name)
