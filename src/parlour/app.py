"""Settings in, application out. It finds the games: built in, installed, or named by `--game`."""

import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from starlette.routing import Router

from parlour.accounts.guests import GUESTS
from parlour.accounts.routes import api as accounts_api
from parlour.games.capture.hosted import HOSTED as CAPTURE_THE_CODE
from parlour.games.minesweeper.hosted import HOSTED as MINESWEEPER
from parlour.games.minesweeper.hosted import HOSTED_RACE as MINESWEEPER_RACE
from parlour.games.werewolves.hosted import HOSTED as WEREWOLVES
from parlour.kit.at_table import KitTableGame
from parlour.plugins import find_games
from parlour.referee import Referee
from parlour.referee.expiry import Expiry
from parlour.settings import Settings
from parlour.storage import Database
from parlour.storage.absent import absent_games
from parlour.storage.folder import DataFolder
from parlour.tables.guests import GUESTS_TABLES
from parlour.tables.pages.plugin import pages_for
from parlour.tables.routes import api as tables_api
from parlour.tables.rules import TABLES
from parlour.web import HostedGame
from parlour.web.http.credentials import Credentials
from parlour.web.http.dispatch import Dispatcher
from parlour.web.http.own_routes import OwnRoute
from parlour.web.http.presence import Presence
from parlour.web.http.rate_limits import RateLimiter
from parlour.web.http.streams import Streams
from parlour.web.ops.metrics import Metrics
from parlour.web.ops.monitoring import metrics_route
from parlour.web.ops.readiness import readiness_route
from parlour.web.ops.traffic import Traffic
from parlour.web.pages.language import Translations
from parlour.web.pages.reference import reference_routes
from parlour.web.pages.rendering import SHARED
from parlour.web.pages.site import site_routes
from parlour.web.services import Services
from parlour.workers import Workers

logger = logging.getLogger(__name__)

GAMES: tuple[HostedGame, ...] = (WEREWOLVES, CAPTURE_THE_CODE, MINESWEEPER, MINESWEEPER_RACE)
APIS = (accounts_api, tables_api, *(game.api for game in GAMES if game.api))
MIGRATIONS = tuple(game.migrations for game in GAMES if game.migrations)


@dataclass(frozen=True, slots=True)
class Application:
    asgi: Router
    services: Services
    expiry: Expiry
    plugins: list[str]
    """The names of the games that are not built in."""


@contextmanager
def open_application(settings: Settings) -> Iterator[Application]:
    """Take the data folder, bring it up to date and build the routes. Raises `CannotStart`."""
    plugins = plugged_in(settings.game)
    games = (*GAMES, *(HostedGame(rules=(game.rules,), table_game=game, pages=pages_for(game)) for game in plugins))
    folder = DataFolder(settings.data)
    folder.prepare()
    with Database.open(settings.database or folder.database, MIGRATIONS) as database:
        reactions = {rules: reaction for game in games for rules, reaction in game.reactions.items()}
        all_rules = [TABLES, *(rules for game in games for rules in game.rules)]
        with database.transaction() as connection:
            absent = absent_games(connection, MIGRATIONS, [rules.name for rules in all_rules])
        if absent:
            logger.warning("This server lacks a game whose data is kept until it is back: %s", ", ".join(absent))
        referee = Referee(database, all_rules, reactions)
        guests = [*(game.guests for game in games), GUESTS, GUESTS_TABLES]
        expiry = Expiry(referee, all_rules, guests, settings.guest_days)
        credentials = Credentials(settings.admin_token or _admin_token(folder, database), database.server_key("jwt"))
        limiter = RateLimiter(enabled=settings.rate_limits)
        streams, metrics = Streams(referee, limiter.streams), Metrics()
        traffic = Traffic(metrics, is_logged=settings.access_log)
        translations = Translations([SHARED, *(game.pages.folder for game in games if game.pages)])
        presence = Presence(referee)
        table_games = {game.table_game.name: game.table_game for game in games if game.table_game}
        services = Services(
            settings,
            referee,
            credentials,
            limiter,
            streams,
            Workers(),
            metrics,
            traffic,
            translations,
            presence,
            table_games,
            [game.spectators for game in games if game.spectators],
        )

        @asynccontextmanager
        async def lifespan(_app: object) -> AsyncIterator[None]:
            await referee.start()
            async with expiry.running(), presence.running():
                yield
            await referee.stop()

        routes = [
            *(Dispatcher.of_api(api, services) for api in APIS),
            *(OwnRoute(route, traffic) for route in reference_routes(APIS)),
            OwnRoute(readiness_route(referee), traffic),
            metrics_route(services),
            *site_routes(games, services),
        ]
        yield Application(Router(routes, lifespan=lifespan), services, expiry, [game.name for game in plugins])


def taken_names() -> set[str]:
    """A game's name stands in the database, and in the addresses of its pages and files."""
    taken = {TABLES.name, *(rules.name for game in GAMES for rules in game.rules)}
    return taken | {"css", "js", "swagger-ui", "tables", *(game.pages.name for game in GAMES if game.pages)}


def plugged_in(paths: Sequence[Path]) -> list[KitTableGame]:
    return find_games(paths, taken_names())


def _admin_token(folder: DataFolder, database: Database) -> str:
    """Nodes that share a database must agree on it."""
    return folder.keep_admin_token(database.server_key("admin").hex()) if database.is_shared else folder.admin_token()
