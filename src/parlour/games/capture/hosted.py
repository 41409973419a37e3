"""What the server takes from this game."""

from pathlib import Path

from parlour.games.capture.api import api
from parlour.games.capture.api.spectators import SPECTATORS
from parlour.games.capture.pages import pages
from parlour.games.capture.reactions import REACTIONS
from parlour.games.capture.rules import GAMES
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.web import HostedGame

HOSTED = HostedGame(
    rules=(*GAMES, TOURNAMENT),
    reactions=REACTIONS,
    spectators=SPECTATORS,
    api=api,
    pages=pages,
    migrations=Path(__file__).parent / "migrations",
)
