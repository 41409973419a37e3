"""One version of one match, and its stored form."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, select

from parlour.core import Chance, Event, Instant, MatchRules
from parlour.storage.compression import compressed, expanded
from parlour.storage.tables import matches

State = TypeVar("State")

Rules: TypeAlias = MatchRules[Any, State, Any, Any, Any]
"""Any game with this type of state."""

logger = logging.getLogger(__name__)


class RecentStep(NamedTuple):
    events: tuple[Event[Any], ...]
    chapter: int | None
    size: int
    """Of its events, in bytes."""


@dataclass(frozen=True)
class Match(Generic[State]):
    """Never changes, so it is safe to keep and to share between threads. A move makes a new one."""

    game: Rules[State]
    id: str
    owner: str | None
    chance: Chance
    version: int
    state: State
    parent: str | None = None
    """The match that it is a part of: for a game, its table."""
    expiries_in_a_row: int = field(default=0, compare=False)
    """Deadlines that this process has applied since the last move. It is not stored."""
    recent_steps: tuple[RecentStep, ...] = field(default=(), compare=False)
    """The last that led to it, as far as this process made them. Its viewers are told from these, with no query."""

    def steps_after(self, version: int) -> list[tuple[int, RecentStep]] | None:
        """Each with its version. None if they are not all among the recent ones."""
        if (count := self.version - version) > len(self.recent_steps):
            return None
        return list(enumerate(self.recent_steps[-count:], version + 1)) if count > 0 else []

    @cached_property
    def deadline(self) -> Instant | None:
        deadline = self.game.deadline(self.state)
        if not isinstance(deadline, int | None):
            raise TypeError(f"a {self.game.name} deadline must be whole milliseconds or None")
        return deadline

    @cached_property
    def status(self) -> str:
        return self.game.status(self.state)

    @cached_property
    def _encoded(self) -> tuple[bytes, int]:
        packed = msgspec.msgpack.encode(self.state)
        return compressed(packed), len(packed) + sum(step.size for step in self.recent_steps)

    @property
    def stored_state(self) -> bytes:
        return self._encoded[0]

    @property
    def size(self) -> int:
        """Of its state and its recent steps, in bytes that are not compressed."""
        return self._encoded[1]


class OutdatedState(ValueError):
    """A stored state does not fit its game's `state_type`, which must have changed since."""


def decode_state(game: Rules[State], stored: bytes) -> State:
    try:
        return msgspec.msgpack.decode(expanded(stored), type=game.state_type)
    except msgspec.ValidationError as error:
        raise OutdatedState(f"a stored {game.name} match does not fit the game's state type: {error}") from error


def matches_of(game: Rules[Any]) -> Select[*tuple[Any, ...]]:
    return select(matches).where(matches.c.game == game.name)


def load_matches(
    connection: Connection, game: Rules[State], *conditions: ColumnElement[bool], newest: int | None = None
) -> list[Match[State]]:
    """The stored matches of a game that meet the conditions, oldest first, or only so many, newest first."""
    order = matches.c.number.asc() if newest is None else matches.c.number.desc()
    query = matches_of(game).where(*conditions).order_by(order).limit(newest)
    return readable_matches(game, connection.execute(query))


def readable_matches(game: Rules[State], rows: Iterable[Row[*tuple[Any, ...]]]) -> list[Match[State]]:
    """One match that can't be read must not take a whole list with it."""
    readable = []
    for row in rows:
        try:
            readable.append(match_from_row(game, row))
        except Exception:
            logger.exception("A %s match could not be read, and was left out of a list", game.name)
    return readable


def load_match(connection: Connection, game: Rules[State], match_id: str) -> Match[State] | None:
    row = connection.execute(select(matches).where(matches.c.id == match_id)).first()
    return match_from_row(game, row) if row and row.game == game.name else None


def match_from_row(game: Rules[State], row: Row[*tuple[Any, ...]]) -> Match[State]:
    if row.format != game.format:
        raise ValueError(f"a {game.name} match is stored in format {row.format}, and the rules read {game.format}")
    return Match(game, row.id, row.owner, Chance(row.seed), row.version, decode_state(game, row.state), row.parent)


def having(owner: str | None, status: str | None) -> list[ColumnElement[bool]]:
    """Conditions for a list of matches. `None` means any."""
    wanted = ((matches.c.owner, owner), (matches.c.status, status))
    return [column == value for column, value in wanted if value is not None]
