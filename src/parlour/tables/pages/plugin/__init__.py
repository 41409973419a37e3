"""The pages of a game that is written with the kit."""

from parlour.tables.pages.plugin.routes import Extras, pages_for

__all__ = ["Extras", "pages_for"]
