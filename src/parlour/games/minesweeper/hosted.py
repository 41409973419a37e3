"""What the server takes from this game."""

from pathlib import Path

from parlour.games.minesweeper.api import api
from parlour.games.minesweeper.pages import pages
from parlour.games.minesweeper.rules import MINESWEEPER
from parlour.web import HostedGame

HOSTED = HostedGame(rules=(MINESWEEPER,), api=api, pages=pages, migrations=Path(__file__).parent / "migrations")
