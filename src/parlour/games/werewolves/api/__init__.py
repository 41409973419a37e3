"""Werewolves over HTTP, in the shapes that clients of the Werewolves Assistant API 0.11 use."""

from parlour.games.werewolves.api import (
    balance_routes,
    game_routes,
    role_routes,
    seat_routes,
    table_routes,
    user_routes,
)
from parlour.games.werewolves.api.base import api

# Importing a module of routes adds them to `api`.
__all__ = ["api", "balance_routes", "game_routes", "role_routes", "seat_routes", "table_routes", "user_routes"]
