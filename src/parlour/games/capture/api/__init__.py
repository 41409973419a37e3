"""Capture the Code over HTTP. Each of these modules adds its routes to `api`."""

from parlour.games.capture.api import actions, clearing, grounds, players, reports, teams, tournaments
from parlour.games.capture.api.routing import api

__all__ = ["actions", "api", "clearing", "grounds", "players", "reports", "teams", "tournaments"]
