"""What all pages under /play/werewolves have in common."""

from pathlib import Path

from parlour.games.werewolves.api.wire.words import FIELD_OF
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.table import interludes
from parlour.tables.pages.base import TABLE_PAGES
from parlour.web import Pages

pages = Pages(
    name="werewolves",
    folder=Path(__file__).parent,
    base=TABLE_PAGES,
    helpers={"ROLES": ROLES, "USUAL_OPTIONS": Options(), "INTERLUDES": interludes.ACTIONS, "FIELD_OF": FIELD_OF},
)
