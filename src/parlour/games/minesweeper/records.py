"""What is not a match: watch links, who has tried the daily board, scores and results."""

import secrets

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    insert,
    select,
)

from parlour.accounts.records import accounts
from parlour.referee import Transaction
from parlour.storage import metadata

watches = Table(
    "minesweeper_watches",
    metadata,
    Column("id", String, primary_key=True),
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True),
)

first_attempts = Table(
    "minesweeper_first_attempts",
    metadata,
    Column("day", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, unique=True),
    Index("minesweeper_first_attempts_by_player", "player", "day"),
)

# No foreign key: a score outlives its game.
scores = Table(
    "minesweeper_scores",
    metadata,
    Column("match_id", String, primary_key=True),
    Column("board", String, nullable=False),
    Column("nickname", String, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("bbbv", Integer, nullable=False),
    Column("clicks", Integer, nullable=False),
    Column("won_at", BigInteger, nullable=False),
    Column("player", String),  # an account's id
    Index("minesweeper_scores_by_time", "board", "elapsed_ms", "won_at"),
    Index("minesweeper_scores_by_player", "player", "won_at"),
)

# A result outlives its game too, but not its account.
results = Table(
    "minesweeper_results",
    metadata,
    Column("match_id", String, primary_key=True),
    Column("player", ForeignKey(accounts.c.id, ondelete="CASCADE"), nullable=False),
    Column("board", String),
    Column("day", Integer),
    Column("width", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("mines", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("is_ranked", Boolean, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("bbbv_cleared", Integer, nullable=False),
    Column("clicks", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Index("minesweeper_results_by_player", "player", "played_at"),
)


def watch_id_for(transaction: Transaction, match_id: str) -> str:
    """A game has one, made when it is first asked for. The match must be held."""
    known: str | None = transaction.query(select(watches.c.id).where(watches.c.match_id == match_id)).scalar()
    watch_id = known or secrets.token_hex(8)
    if not known:
        transaction.execute(insert(watches).values(id=watch_id, match_id=match_id))
    return watch_id


def watched_match(connection: Connection, watch_id: str) -> str | None:
    found: str | None = connection.scalar(select(watches.c.match_id).where(watches.c.id == watch_id))
    return found


def first_attempt(transaction: Transaction, day: str, player: str) -> str | None:
    query = select(first_attempts.c.match_id).where(first_attempts.c.day == day, first_attempts.c.player == player)
    found: str | None = transaction.query(query).scalar()
    return found


def last_attempts(connection: Connection, player: str, most: int) -> list[str]:
    """The ids of this player's first attempts, the latest day's first."""
    query = select(first_attempts.c.match_id).where(first_attempts.c.player == player)
    return list(connection.scalars(query.order_by(first_attempts.c.day.desc()).limit(most)))
