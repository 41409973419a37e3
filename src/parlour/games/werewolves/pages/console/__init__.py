"""The game master's console."""

from parlour.games.werewolves.pages.console import routes

__all__ = ["routes"]
