"""What the server takes from this game."""

from functools import partial
from pathlib import Path

from parlour.games.minesweeper.api import api
from parlour.games.minesweeper.api.watching import SPECTATORS
from parlour.games.minesweeper.pages import pages
from parlour.games.minesweeper.race.game import Race
from parlour.games.minesweeper.results import keep_result
from parlour.games.minesweeper.rules import MINESWEEPER
from parlour.kit.at_table import KitTableGame
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches
from parlour.tables.pages.plugin import Extras, pages_for
from parlour.web import HostedGame

# An account's games go with a guest's other matches, but for those that never had a move.
_NOBODYS = (matches.c.game == MINESWEEPER.name) & (matches.c.owner.is_(None) | (matches.c.status == "new"))

HOSTED = HostedGame(
    rules=(MINESWEEPER,),
    spectators=SPECTATORS,
    api=api,
    pages=pages,
    reactions={MINESWEEPER: keep_result},
    guests=Guests(matches=(lambda _cutoff: _NOBODYS,)),
    migrations=Path(__file__).parent / "migrations",
)

_RACE = KitTableGame(Race())
_EXTRAS = Extras(
    seat_head=partial(pages.markup_in, "race/head.html"), cover="/static/minesweeper/race/cover.svg", has_log=False
)
HOSTED_RACE = HostedGame(rules=(_RACE.rules,), table_game=_RACE, pages=pages_for(_RACE, _EXTRAS))
