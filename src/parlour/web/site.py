"""The home page, and each game's pages and static files."""

from collections.abc import Sequence
from pathlib import Path

from starlette.requests import Request
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Message, Receive, Scope, Send

from parlour.core import Refusal
from parlour.web.dispatch import Dispatcher
from parlour.web.hosted import HostedGame
from parlour.web.pages import SHARED, Pages
from parlour.web.rate_limits import per_minute
from parlour.web.replies import Problem, Response, json_reply
from parlour.web.services import Services

_SITE = Pages(name="site", folder=SHARED)
_PAGE_LOADS = per_minute(30_000, "page loads")


def site_routes(games: Sequence[HostedGame], services: Services) -> list[BaseRoute]:
    async def home(request: Request) -> Response:
        return _SITE.render(
            request, "home.html", cards=[game.pages.markup(request, "home-card.html") for game in games]
        )

    async def missing(request: Request) -> Response:
        problem = Problem(404, "no such page")
        return _error_page(request, problem) if _is_a_person(request) else json_reply({"error": problem.cause}, 404)

    def dispatcher(game: HostedGame) -> Dispatcher:
        def explain(request: Request, error: Problem | Refusal) -> Response:
            return _error_page(request, error) if _is_a_person(request) else game.api.explain(error)

        return Dispatcher(game.pages.prefix, game.pages.routes, explain, _PAGE_LOADS, services)

    return [
        *map(dispatcher, games),
        *(Mount(f"/static/{game.pages.name}", _Assets(game.pages.folder / "static")) for game in games),
        Mount("/static", _Assets(SHARED / "static")),
        Route("/", home),
        Route("/{anything:path}", missing),
    ]


def _is_a_person(request: Request) -> bool:
    """Scripts that ask for a fragment get errors in the API's shape instead."""
    return "text/html" in request.headers.get("accept", "")


def _error_page(request: Request, error: Problem | Refusal) -> Response:
    status = error.status if isinstance(error, Problem) else 400
    return _SITE.render(request, "error.html", status=status, code=status)


class _Assets(StaticFiles):
    """Browsers ask again each time, and get 304, so that a page never runs an older release's script."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_uncached(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"cache-control", b"no-cache")]
            await send(message)

        await super().__call__(scope, receive, send_uncached)
