"""The game master's console."""

from parlour.games.werewolves.pages.console import phones, routes

__all__ = ["phones", "routes"]
