"""What the server takes from this game."""

from pathlib import Path

from parlour.games.werewolves.api import api
from parlour.games.werewolves.api.spectators import SPECTATORS
from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.games.werewolves.pages import pages
from parlour.games.werewolves.reactions import let_bots_be_heard
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.web import HostedGame

HOSTED = HostedGame(
    rules=(WEREWOLVES,),
    table_game=WEREWOLVES_AT_TABLE,
    spectators=SPECTATORS,
    reactions={WEREWOLVES: let_bots_be_heard},
    api=api,
    pages=pages,
    migrations=Path(__file__).parent / "migrations",
)
