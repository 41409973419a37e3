"""The pages of a game that is written with the kit."""

from parlour.tables.pages.plugin.routes import pages_for

__all__ = ["pages_for"]
