"""The tables that all games share. A game declares its other records on the same `metadata`."""

from typing import Final

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

DELETED: Final = "(deleted)"
"""In place of its game, for a match that is gone but for its rows."""

matches = Table(
    "matches",
    metadata,
    # Ids are random, so this is what keeps the order of creation.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("game", String, nullable=False),
    Column("owner", String),
    Column("seed", LargeBinary, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("deadline", BigInteger),
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("parent", String),  # the table that a game is played at
    Index("matches_by_owner", "owner", "game"),
    Index("matches_in_order", "game", "number"),
)
Index(
    "matches_on_the_clock",
    matches.c.deadline,
    sqlite_where=matches.c.deadline.is_not(None),
    postgresql_where=matches.c.deadline.is_not(None),
)
Index(
    "matches_by_parent",
    matches.c.parent,
    sqlite_where=matches.c.parent.is_not(None),
    postgresql_where=matches.c.parent.is_not(None),
)

# Append-only: one row for each version of a match.
log = Table(
    "log",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("actor", String),  # none for the referee's own steps
    Column("move", LargeBinary),
    Column("events", LargeBinary),
    Column("state_before", LargeBinary),  # only where the move can be undone
    Column("back_to", Integer),  # retracts every row between that version and this one
    Column("chapter", Integer),
)
Index(
    "log_by_chapter",
    log.c.match_id,
    log.c.chapter,
    sqlite_where=log.c.chapter.is_not(None),
    postgresql_where=log.c.chapter.is_not(None),
)

# The first answer to a request that came with an Idempotency-Key.
stored_replies = Table(
    "stored_replies",
    metadata,
    Column("scope", String, primary_key=True),  # a match's id, or else the request's method and path
    Column("caller", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("request_digest", LargeBinary, nullable=False),
    Column("status", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("stored_replies_by_age", "at"),
)

# Made once and kept beside the data that they protect.
server_keys = Table(
    "server_keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
)
