"""All that is under /play/<game>."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Final

from starlette.responses import FileResponse

from parlour.core.table_game import viewer_at
from parlour.kit.at_table import KitTableGame
from parlour.kit.session import HANDED_OVER
from parlour.tables.pages.base import TABLE_PAGES, Templates, add_table_routes, listed_tables, pass_sheet
from parlour.tables.pages.plugin.look import Look
from parlour.tables.pages.plugin.options_form import option_fields
from parlour.tables.pages.scenes import detour, is_for_talk, ms_left, screen_scene, seat_scene
from parlour.tables.passes import SCREEN, Place, no_seat, not_a_seat, place_of
from parlour.web import Call, Pages, Response
from parlour.web.http.security import SECURITY_HEADERS
from parlour.web.pages.language import language_of

FOLDER: Final = Path(__file__).parent
_LOG_LINES: Final = 100


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What a built-in game may add to its pages, since it has static files of its own."""

    seat_head: Callable[[str], str] = lambda _language: ""
    """Markup for the head of a seat's page, such as a script."""
    cover: str | None = None
    """The address of its picture."""
    has_log: bool = True
    """Whether its pages list what has happened, which means reading the whole match for each."""


def pages_for(game: KitTableGame, extras: Extras | None = None) -> Pages:
    extras = extras or Extras()
    look = Look(game)
    helpers = {"GAME": game, "LOOK": look, "OPTIONS": option_fields(game.options_type)}
    helpers |= {"COVER": extras.cover or f"/static/{game.name}/cover.svg", "seat_head": extras.seat_head}
    pages = Pages(name=game.name, folder=FOLDER, base=TABLE_PAGES, helpers=helpers)
    add_table_routes(
        pages,
        Templates(),
        emblem=f"/static/{game.name}/emblem.svg",
        side_label=lambda request, side: look.words(language_of(request), set()).label(side),
    )
    own = _Routes(game, look, pages, extras.has_log)
    pages.route("")(own.start)
    pages.route("/lobby/tables")(own.tables)
    pages.route("/seat/view")(own.seat_view)
    pages.route("/screen/scene")(own.screen_view)
    pages.route("/pass")(own.pass_to_scan)
    if game.stylesheet:
        pages.route("/style.css")(partial(_stylesheet, game.stylesheet))
    return pages


async def _stylesheet(file: Path, _call: Call) -> Response:
    """The only file of the game's folder that is ever served."""
    return FileResponse(file, media_type="text/css", headers={**SECURITY_HEADERS, "Cache-Control": "no-cache"})


@dataclass(frozen=True)
class _Routes:
    game: KitTableGame
    look: Look
    pages: Pages
    has_log: bool

    async def start(self, call: Call) -> Response:
        return self.pages.render(call.request, "start.html")

    async def tables(self, call: Call) -> Response:
        return self.pages.render(call.request, "tables/listing.html", tables=await listed_tables(self.pages, call))

    async def seat_view(self, call: Call) -> Response:
        if (place := await self._place(call)).who == SCREEN:
            raise not_a_seat()
        if instead := detour(self.pages, call, place):
            return instead
        return await self._show(call, "seat-parts.html", place, place.number, await seat_scene(call, place))

    async def screen_view(self, call: Call) -> Response:
        place = await self._place(call)
        return await self._show(call, "screen-parts.html", place, None, await screen_scene(call, place))

    async def pass_to_scan(self, call: Call) -> Response:
        place = await self._place(call)
        player = place.sitting.table.state.player(place.who)
        return pass_sheet(self.pages, call, player.name if player else None)

    async def _place(self, call: Call) -> Place:
        if (place := await place_of(call)).sitting.game is not self.game:
            raise no_seat()
        return place

    async def _show(
        self, call: Call, template: str, place: Place, number: int | None, scene: dict[str, Any]
    ) -> Response:
        language, match = language_of(call.request), place.sitting.match
        scene["words"] = self.look.words(language, {player.name for player in place.sitting.players})
        if is_for_talk(call) and number is not None:
            return self.pages.render(call.request, "talk-parts.html", **scene)
        if match:
            viewer = viewer_at(number)
            facts = await call.referee.history(match, viewer) if self.has_log else []
            log = [one for one in facts if isinstance(one, str) or (isinstance(one, dict) and HANDED_OVER in one)]
            _, ends_at, paused_at = self.game.timing(match.state)
            scene["ms_left"] = ms_left(ends_at, paused_at)
            scene |= {
                "drawing": self.look.draw(language, scene["table"], scene["ms_left"]),
                "log": log[-_LOG_LINES:],
            }
        return self.pages.render(call.request, template, **scene)
