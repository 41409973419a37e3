"""What all pages under /play/werewolves have in common."""

from pathlib import Path

from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.options import Options
from parlour.web import Pages

pages = Pages(name="werewolves", folder=Path(__file__).parent, helpers={"ROLES": ROLES, "USUAL_OPTIONS": Options()})
