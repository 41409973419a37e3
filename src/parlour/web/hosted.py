"""All that the server needs from a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parlour.core.table_game import TableGame
from parlour.referee import Reaction, Rules
from parlour.referee.expiry import Guests
from parlour.web.http.api import Api
from parlour.web.http.spectators import Spectators
from parlour.web.pages.rendering import Pages


@dataclass(frozen=True, slots=True, kw_only=True)
class HostedGame:
    rules: tuple[Rules[Any], ...]
    """One for each kind of match. The API must use these very objects."""
    table_game: TableGame[Any] | None = None
    """For a game that takes seats."""
    spectators: Spectators[Any] | None = None
    """For a game that can be watched without a table."""
    api: Api | None = None
    pages: Pages | None = None
    """Its `home-card.html` is the game's place on the home page."""
    reactions: Mapping[Rules[Any], Reaction] = field(default_factory=dict)
    guests: Guests = field(default_factory=Guests)
    """What expires once it is abandoned, besides guests' matches, which always do."""
    migrations: Path | None = None
    """A folder of Alembic revisions for its records: a line of its own, which `depends_on` the core's."""
