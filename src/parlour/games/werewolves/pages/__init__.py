"""Werewolves in the browser. The server renders; scripts make their moves through the public API."""

from parlour.games.werewolves.pages import console, lobby, roles, screen, seat, setup, story, table
from parlour.games.werewolves.pages.base import pages

# Importing a module of routes adds them to `pages`.
__all__ = ["console", "lobby", "pages", "roles", "screen", "seat", "setup", "story", "table"]
