"""What the server takes from this game."""

from pathlib import Path

from parlour.games.capture.api import api
from parlour.games.capture.pages import pages
from parlour.games.capture.rules import GAMES
from parlour.web import HostedGame

HOSTED = HostedGame(rules=GAMES, api=api, pages=pages, migrations=Path(__file__).parent / "migrations")
