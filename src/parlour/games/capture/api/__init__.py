"""Capture the Code over HTTP. Each of these modules adds its routes to `api`."""

from parlour.games.capture.api import (
    actions,
    clearing,
    enrolment,
    exports,
    grounds,
    players,
    reports,
    spectators,
    team_tokens,
    teams,
    tournaments,
)
from parlour.games.capture.api.routing import api

__all__ = [
    "actions",
    "api",
    "clearing",
    "enrolment",
    "exports",
    "grounds",
    "players",
    "reports",
    "spectators",
    "team_tokens",
    "teams",
    "tournaments",
]
