"""Reads a match's log. The rules are never run again, so a corrected rule can't change a stored game."""

from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Column, Connection, or_, select

from parlour.core import Event, Viewer
from parlour.referee.match import Match
from parlour.storage.tables import log


def facts_for(connection: Connection, match: Match[Any], viewer: Viewer) -> list[Any]:
    """What this viewer was told, up to this version of the match, oldest first and without what was retracted."""
    decoder = msgspec.msgpack.Decoder(list[Event[match.game.fact_type]])  # type: ignore[name-defined]
    steps = [stored for _, stored in standing(connection, match, log.c.events)]
    return [event.fact for stored in reversed(steps) for event in decoder.decode(stored) if event.reaches(viewer)]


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
