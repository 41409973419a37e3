"""Reads a match's log. The rules are never run again, so a corrected rule can't change a stored game."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Column, Connection, bindparam, or_, select

from parlour.core import Event, Viewer
from parlour.referee.match import Match
from parlour.storage.tables import log

_BETWEEN = (
    select(log.c.events)
    .where(log.c.match_id == bindparam("id"), log.c.version > bindparam("old"), log.c.version <= bindparam("new"))
    .where(log.c.events.is_not(None))
    .order_by(log.c.version)
)


def facts_standing(connection: Connection, match: Match[Any], viewer: Viewer) -> list[Any]:
    """What this viewer was told, up to this version of the match, oldest first and without what was retracted."""
    return _reaching(viewer, match, reversed([stored for _, stored in standing(connection, match, log.c.events)]))


def facts_after(connection: Connection, match: Match[Any], viewer: Viewer, version: int) -> list[Any]:
    """All that this viewer was told between that version of the match and this one."""
    return _reaching(
        viewer, match, connection.scalars(_BETWEEN, {"id": match.id, "old": version, "new": match.version})
    )


def facts_of_chapter(connection: Connection, match: Match[Any], viewer: Viewer, chapter: int) -> list[Any]:
    # Sorted here, or SQLite would walk the match's whole log in the order of its key.
    rows = connection.execute(
        select(log.c.version, log.c.events).where(log.c.match_id == match.id, log.c.chapter == chapter)
    )
    return _reaching(viewer, match, [events for version, events in sorted(rows) if version <= match.version])


def _reaching(viewer: Viewer, match: Match[Any], steps: Iterable[bytes]) -> list[Any]:
    decoder = _decoder(match.game.fact_type)
    return [event.fact for stored in steps for event in decoder.decode(stored) if event.reaches(viewer)]


@cache
def _decoder(fact_type: Any) -> msgspec.msgpack.Decoder[list[Event[Any]]]:
    return msgspec.msgpack.Decoder(list[Event[fact_type]])


def standing(connection: Connection, match: Match[Any], column: Column[bytes]) -> Iterator[tuple[int, bytes]]:
    """The version and `column` of each row that has one and that no later row retracts, newest first."""
    query = (
        select(log.c.version, log.c.back_to, column)
        .where(log.c.match_id == match.id, log.c.version <= match.version)
        .where(or_(column.is_not(None), log.c.back_to.is_not(None)))
        .order_by(log.c.version.desc())
    )
    newest = match.version
    with connection.execute(query) as rows:
        for version, back_to, stored in rows:
            if version > newest:
                continue
            if back_to is not None:
                newest = back_to
            if stored is not None:
                yield version, stored
