"""Capture the Code in the browser. The server renders; scripts make their moves through the public API."""

from parlour.games.capture.pages import admin, arena, training
from parlour.games.capture.pages.base import pages

# Importing a module of routes adds them to `pages`.
__all__ = ["admin", "arena", "pages", "training"]
