"""The routes of tables, seats and the table screen. Each of these modules adds its own to `api`."""

from parlour.tables.routes import host, seat
from parlour.tables.routes.base import api

__all__ = ["api", "host", "seat"]
