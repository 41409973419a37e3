"""The home page, and each game's pages and static files."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap

from starlette.requests import Request
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from parlour.core import Refusal
from parlour.web.hosted import HostedGame
from parlour.web.http import strict_api
from parlour.web.http.api import Handler
from parlour.web.http.call import Call
from parlour.web.http.dispatch import Dispatcher
from parlour.web.http.own_routes import OwnRoute
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.replies import Problem, Response, json_reply
from parlour.web.pages.rendering import SHARED, Pages
from parlour.web.services import Services

_SITE = Pages(name="site", folder=SHARED)
_PAGE_LOADS = per_minute(120_000, "page loads")


def site_routes(games: Sequence[HostedGame], services: Services) -> list[BaseRoute]:
    sites = [(game.pages, game.api.explain if game.api else strict_api.explain) for game in games if game.pages]

    def home(request: Request) -> Response:
        """Starlette runs it in a thread, since it may have every game's card to compile."""
        return _SITE.render(request, "home.html", cards=[pages.markup(request, "home-card.html") for pages, _ in sites])

    async def missing(request: Request) -> Response:
        problem = Problem(404, "no such page")
        return _error_page(request, problem) if _is_a_person(request) else json_reply({"error": problem.cause}, 404)

    def dispatcher(pages: Pages, write_error: Callable[[Problem | Refusal, str], Response]) -> Dispatcher:
        def explain(request: Request, error: Problem | Refusal, cause: str) -> Response:
            return _error_page(request, error) if _is_a_person(request) else write_error(error, cause)

        routes = [(method, path, partial(_once_compiled, pages, handler)) for method, path, handler in pages.routes]
        return Dispatcher(pages.prefix, routes, explain, _PAGE_LOADS, services)

    folders = {one.name: one.folder for pages, _ in sites for one in (pages, pages.base) if one}
    own: list[Route | Mount] = [
        *(Mount(f"/static/{name}", StaticFiles(directory=folder / "static")) for name, folder in folders.items()),
        Mount("/static", StaticFiles(directory=SHARED / "static")),
        Route("/", home),
        Route("/{anything:path}", missing),
    ]
    return [*starmap(dispatcher, sites), *(OwnRoute(route, services.traffic) for route in own)]


async def _once_compiled(pages: Pages, handler: Handler, call: Call) -> Response:
    await pages.compile_for(call.request)
    return await handler(call)


def _is_a_person(request: Request) -> bool:
    """Scripts that ask for a fragment get errors in the API's shape instead."""
    return "text/html" in request.headers.get("accept", "")


def _error_page(request: Request, error: Problem | Refusal) -> Response:
    status = error.status if isinstance(error, Problem) else 400
    return _SITE.render(request, "error.html", status=status, code=status)
