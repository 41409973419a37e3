"""Werewolves over HTTP, in the shapes that clients of the Werewolves Assistant API 0.11 use."""

from parlour.games.werewolves.api.base import api
from parlour.games.werewolves.api.routes import balance, games, roles, seats, tables, users

__all__ = ["api", "balance", "games", "roles", "seats", "tables", "users"]
