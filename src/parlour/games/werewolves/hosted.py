"""What the server takes from this game."""

from pathlib import Path

from parlour.games.werewolves.api import api
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.web import HostedGame

HOSTED = HostedGame(rules=(WEREWOLVES,), api=api, migrations=Path(__file__).parent / "migrations")
