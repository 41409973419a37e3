"""What the server takes from this game."""

from pathlib import Path

from parlour.games.werewolves.api import api
from parlour.games.werewolves.guests import GUESTS
from parlour.games.werewolves.pages import pages
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES
from parlour.web import HostedGame

HOSTED = HostedGame(
    rules=(WEREWOLVES, LOBBIES), api=api, pages=pages, guests=GUESTS, migrations=Path(__file__).parent / "migrations"
)
