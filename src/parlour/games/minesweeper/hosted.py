"""What the server takes from this game."""

from pathlib import Path

from parlour.games.minesweeper.api import api
from parlour.games.minesweeper.api.watching import SPECTATORS
from parlour.games.minesweeper.pages import pages
from parlour.games.minesweeper.rules import MINESWEEPER
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches
from parlour.web import HostedGame

# Only a daily game has an owner.
_GUESTS = Guests(matches=(lambda _cutoff: (matches.c.game == MINESWEEPER.name) & matches.c.owner.is_(None),))

HOSTED = HostedGame(
    rules=(MINESWEEPER,),
    spectators=SPECTATORS,
    api=api,
    pages=pages,
    guests=_GUESTS,
    migrations=Path(__file__).parent / "migrations",
)
