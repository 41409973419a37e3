"""Minesweeper in the browser. Scripts make their moves through the public API."""

from parlour.games.minesweeper.pages import play
from parlour.games.minesweeper.pages.base import pages

# Importing a module of routes adds them to `pages`.
__all__ = ["pages", "play"]
