"""What is not a match: watch links, who has tried the daily board, and scores."""

import secrets
from typing import Final, NamedTuple

from sqlalchemy import BigInteger, Column, Connection, ForeignKey, Index, Integer, String, Table, delete, insert, select

from parlour.core import Instant
from parlour.referee import Transaction
from parlour.storage import metadata

LEADERS: Final = 50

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
    Index("minesweeper_scores_by_time", "board", "elapsed_ms", "won_at"),
)


class Score(NamedTuple):
    nickname: str
    elapsed_ms: int
    bbbv: int
    clicks: int
    won_at: Instant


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


def enter_score(transaction: Transaction, match_id: str, board: str, score: Score) -> None:
    """A game has one score. Entering it again changes its nickname."""
    transaction.execute(delete(scores).where(scores.c.match_id == match_id))
    transaction.execute(insert(scores).values(match_id=match_id, board=board, **score._asdict()))


def leaders(connection: Connection, board: str) -> list[Score]:
    """Each nickname's best time, the fastest first."""
    query = select(*(scores.c[name] for name in Score._fields)).where(scores.c.board == board)
    best: dict[str, Score] = {}
    with connection.execute(query.order_by(scores.c.elapsed_ms, scores.c.won_at).limit(100 * LEADERS)) as rows:
        for row in rows:
            best.setdefault(row.nickname.casefold(), Score(*row))
            if len(best) == LEADERS:
                break
    return list(best.values())
