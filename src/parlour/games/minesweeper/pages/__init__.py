"""Minesweeper in the browser. Scripts make their moves through the public API."""

from parlour.games.minesweeper.pages import leaderboards, own_games, play, watch
from parlour.games.minesweeper.pages.base import pages

# Importing a module of routes adds them to `pages`.
__all__ = ["leaderboards", "own_games", "pages", "play", "watch"]
