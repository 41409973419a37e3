"""Reads a match's log. The rules are never run again, so a corrected rule can't change a stored game."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Column, Connection, bindparam, or_, select

from parlour.core import Event, Viewer
from parlour.referee.match import Match, Rules
from parlour.storage.compression import expanded
from parlour.storage.tables import log

_AFTER = (
    select(log.c.version, log.c.events)
    .where(log.c.match_id == bindparam("id"), log.c.version > bindparam("old"))
    .order_by(log.c.version)
)
_BETWEEN = _AFTER.with_only_columns(log.c.events).where(log.c.version <= bindparam("new"), log.c.events.is_not(None))


def facts_standing(connection: Connection, match: Match[Any], viewer: Viewer) -> list[Any]:
    """What this viewer was told, up to this version of the match, oldest first and without what was retracted."""
    events = decoded(match.game.fact_type, steps_standing(connection, match))
    return [event.fact for event in events if event.reaches(viewer)]


def steps_standing(connection: Connection, match: Match[Any]) -> list[bytes]:
    """The events of those steps as they are stored, which is cheap to pass to another process."""
    return [stored for _, stored in standing(connection, match, log.c.events)][::-1]


def events_between(connection: Connection, game: Rules[Any], match_id: str, old: int, new: int) -> list[Event[Any]]:
    """Those that led from one version to another, retracted or not."""
    return decoded(game.fact_type, connection.scalars(_BETWEEN, {"id": match_id, "old": old, "new": new}))


def events_after(
    connection: Connection, game: Rules[Any], match_id: str, version: int
) -> list[tuple[int, list[Event[Any]]]]:
    """Each later version of the match with its events, retracted or not."""
    rows, decoder = connection.execute(_AFTER, {"id": match_id, "old": version}), _decoder(game.fact_type)
    return [(later, decoder.decode(expanded(stored)) if stored else []) for later, stored in rows]


def start_of_chapter(connection: Connection, match_id: str, chapter: int) -> int:
    """The version before its first step."""
    versions = connection.scalars(select(log.c.version).where(log.c.match_id == match_id, log.c.chapter == chapter))
    return int(min(versions, default=1)) - 1


def events_of_chapters(connection: Connection, match: Match[Any], chapters: range) -> list[Event[Any]]:
    # Sorted here, or SQLite would walk the match's whole log in the order of its key.
    is_wanted = log.c.chapter.between(chapters.start, chapters.stop - 1)
    rows = connection.execute(select(log.c.version, log.c.events).where(log.c.match_id == match.id, is_wanted))
    steps = [events for version, events in sorted(rows) if events and version <= match.version]
    return decoded(match.game.fact_type, steps)


def decoded(fact_type: Any, steps: Iterable[bytes]) -> list[Event[Any]]:
    decoder = _decoder(fact_type)
    return [event for stored in steps for event in decoder.decode(expanded(stored))]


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
