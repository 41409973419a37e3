"""Minesweeper over HTTP."""

from parlour.games.minesweeper.api.routes import api

__all__ = ["api"]
