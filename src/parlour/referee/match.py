"""One version of one match, and its stored form."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, select

from parlour.core import Chance, Game, Instant
from parlour.storage.tables import matches

State = TypeVar("State")

Rules: TypeAlias = Game[Any, State, Any, Any, Any]
"""Any game with this type of state."""


@dataclass(frozen=True)
class Match(Generic[State]):
    """Never changes, so it is safe to keep and to share between threads. A move makes a new one."""

    game: Rules[State]
    id: str
    owner: str | None
    chance: Chance
    version: int
    state: State

    @property
    def deadline(self) -> Instant | None:
        return self.game.deadline(self.state)

    @cached_property
    def stored_state(self) -> bytes:
        return msgspec.msgpack.encode(self.state)


def decode_state(game: Rules[State], stored: bytes) -> State:
    return msgspec.msgpack.decode(stored, type=game.state_type)


def matches_of(game: Rules[Any]) -> Select[*tuple[Any, ...]]:
    return select(matches).where(matches.c.game == game.name)


def load_matches(
    connection: Connection, game: Rules[State], *conditions: ColumnElement[bool], newest: int | None = None
) -> list[Match[State]]:
    """The stored matches of a game that meet the conditions, oldest first, or only so many, newest first."""
    order = matches.c.number.asc() if newest is None else matches.c.number.desc()
    query = matches_of(game).where(*conditions).order_by(order).limit(newest)
    return [match_from_row(game, row) for row in connection.execute(query)]


def match_from_row(game: Rules[State], row: Row[*tuple[Any, ...]]) -> Match[State]:
    if row.format != game.format:
        raise ValueError(f"a {game.name} match is stored in format {row.format}, and the rules read {game.format}")
    return Match(game, row.id, row.owner, Chance(row.seed), row.version, decode_state(game, row.state))


def having(owner: str | None, status: str | None) -> list[ColumnElement[bool]]:
    """Conditions for a list of matches. `None` means any."""
    wanted = ((matches.c.owner, owner), (matches.c.status, status))
    return [column == value for column, value in wanted if value is not None]
