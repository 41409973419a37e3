"""Minesweeper over HTTP. Each of these modules adds its routes to `api`."""

from parlour.games.minesweeper.api import daily, own_games, ranking, routes, solving, watching
from parlour.games.minesweeper.api.base import api

__all__ = ["api", "daily", "own_games", "ranking", "routes", "solving", "watching"]
