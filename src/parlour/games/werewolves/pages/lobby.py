"""Where an evening starts: the game master's games and account."""

from parlour.accounts import Account
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.model.names import Status
from parlour.games.werewolves.rules.views import MasterView, master_view
from parlour.tables.callers import MOST_LISTED
from parlour.tables.pages.base import listed_tables
from parlour.web import Call, Response


@pages.route("")
async def lobby(call: Call) -> Response:
    return pages.render(call.request, "lobby/page.html")


@pages.route("/lobby/games")
async def games_and_tables(call: Call) -> Response:
    master = await callers.user(call)
    games = await _games(call, master)
    # While a game master leads at a table, it is listed as one of his games.
    led = {game_id for game_id, game in games if game.status == "playing"}
    tables = [one for one in await listed_tables(pages, call) if one.table.state.match_id not in led]
    return pages.render(call.request, "lobby/games.html", games=games, tables=tables)


@pages.route("/lobby/playing")
async def playing_game(call: Call) -> Response:
    games = await _games(call, await callers.user(call), "playing")
    return pages.render(call.request, "lobby/playing.html", games=games)


async def _games(call: Call, master: Account, status: Status | None = None) -> list[tuple[str, MasterView]]:
    """With their ids, newest first."""
    matches = await call.referee.matches(WEREWOLVES, owner=master.id, status=status, newest=MOST_LISTED)
    return [(match.id, master_view(match.state)) for match in matches if not match.state.is_secret]
