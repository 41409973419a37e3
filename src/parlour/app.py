"""Settings in, application out. The one place that knows all the games."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

from starlette.applications import Starlette

from parlour.games.capture.hosted import HOSTED as CAPTURE_THE_CODE
from parlour.games.minesweeper.hosted import HOSTED as MINESWEEPER
from parlour.games.werewolves.hosted import HOSTED as WEREWOLVES
from parlour.referee import Referee
from parlour.settings import Settings
from parlour.storage import Database
from parlour.storage.folder import DataFolder
from parlour.web import HostedGame
from parlour.web.credentials import Credentials
from parlour.web.dispatch import Dispatcher
from parlour.web.rate_limits import RateLimiter
from parlour.web.reference import reference_routes
from parlour.web.services import Services
from parlour.web.site import site_routes
from parlour.web.streams import Streams
from parlour.workers import Workers

GAMES: tuple[HostedGame, ...] = (WEREWOLVES, CAPTURE_THE_CODE, MINESWEEPER)
MIGRATIONS = tuple(game.migrations for game in GAMES if game.migrations)


@dataclass(frozen=True, slots=True)
class Application:
    asgi: Starlette
    services: Services


@contextmanager
def open_application(settings: Settings) -> Iterator[Application]:
    """Take the data folder, bring it up to date and build the routes. Raises `CannotStart`."""
    folder = DataFolder(settings.data)
    folder.prepare()
    with Database.open(settings.database or folder.database, MIGRATIONS) as database:
        reactions = {rules: reaction for game in GAMES for rules, reaction in game.reactions.items()}
        referee = Referee(database, [rules for game in GAMES for rules in game.rules], reactions)
        credentials = Credentials(settings.admin_token or _admin_token(folder, database), database.server_key("jwt"))
        limiter = RateLimiter(enabled=settings.rate_limits)
        services = Services(settings, referee, credentials, limiter, Streams(referee), Workers())

        @asynccontextmanager
        async def lifespan(_app: Starlette) -> AsyncIterator[None]:
            await referee.start()
            yield
            await referee.stop()

        routes = [
            *(Dispatcher.of_api(game.api, services) for game in GAMES),
            *reference_routes([game.api for game in GAMES]),
            *site_routes(GAMES, services),
        ]
        yield Application(Starlette(routes=routes, lifespan=lifespan), services)


def _admin_token(folder: DataFolder, database: Database) -> str:
    """Nodes that share a database must agree on it."""
    return folder.keep_admin_token(database.server_key("admin").hex()) if database.is_shared else folder.admin_token()
