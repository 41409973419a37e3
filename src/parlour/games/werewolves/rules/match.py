"""A match: the village, and what is kept around it from the deal to the review."""

from typing import Final, TypeAlias

from msgspec import Struct, field

from parlour.core import Instant, Viewer
from parlour.core.table_game import Cancel, Clock, HandOver
from parlour.games.werewolves.rules.dealing.options import DealtVillage
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.model.names import Seat, Status
from parlour.games.werewolves.rules.model.play import Choice, Play, Record
from parlour.games.werewolves.rules.table.notices import AnyNotice
from parlour.games.werewolves.rules.table.state import Decline, Table

MASTER: Final[Viewer] = "master"
RECENT_ENTRIES: Final = 3
ID_DIGITS: Final = 24


class Entry(Struct, frozen=True, tag="entry", cache_hash=True):
    """One line of the history."""

    id: str
    at: Instant
    record: Record


class Ids(Struct, frozen=True):
    """What seats and spare cards are called outside the rules. A reset keeps them."""

    players: tuple[str, ...]
    cards: tuple[str, ...]


class Review(Struct, frozen=True, tag="review"):
    rating: int | float
    comment: str | None = None
    dysfunction_found: bool = False


class Reset(Struct, frozen=True, tag="reset"):
    pass


class Note(Struct, frozen=True, tag="note"):
    seat: Seat
    text: str
    """Empty to take it off."""


class State(Struct, frozen=True, dict=True):
    village: DealtVillage
    ids: Ids
    created_at: Instant
    updated_at: Instant
    is_canceled: bool = False
    review: Review | None = None
    recent: tuple[Entry, ...] = ()
    """The newest entries, newest first. The whole history is in the events."""
    plays_made: int = 0
    """Unlike the tick it never goes back, so no two entries get the same id."""
    table: Table = Table()
    notes: dict[Seat, str] = field(default_factory=dict)
    """What the game master has pinned on players. An undo leaves them."""

    @property
    def status(self) -> Status:
        if self.is_canceled:
            return "canceled"
        return "done" if self.village.victory else "playing"

    @property
    def is_secret(self) -> bool:
        """Whether nobody at all may see every card: the server moderates, and the game goes on."""
        return self.table.pace is not None and self.status == "playing"


class Undo(Struct, frozen=True, tag="undo"):
    earlier: State | None
    """The state before the last play that stands, which the server finds in the log. None if there is no such play."""


Move: TypeAlias = Play | Leave | Undo | Cancel | Reset | Review | Note | Choice | Decline | HandOver | Clock
Fact: TypeAlias = Entry | AnyNotice
