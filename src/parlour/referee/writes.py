"""Rows that have been decided and not yet sent, kept together so that a whole group costs four statements."""

import zlib
from collections.abc import Collection
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection

from parlour.core import Instant
from parlour.referee.clocks import current_time
from parlour.referee.match import Match
from parlour.storage.compression import compressed, expanded
from parlour.storage.statements import Batch, batch_insert
from parlour.storage.tables import log, matches, stored_replies

_INSERT_MATCH = batch_insert(matches, without="number")
# Without the cast, PostgreSQL takes a column that is all NULL for text.
_UPDATE_MATCH = Batch(
    "UPDATE matches SET updated_at = column1, version = column2, status = column3, deadline = CAST(column4 AS BIGINT), "
    "format = column5, state = column6 FROM (VALUES {rows}) AS changed WHERE id = column7"
)
_APPEND_LOG = batch_insert(log)
_INSERT_REPLY = batch_insert(stored_replies)
_LOAD_REPLIES = Batch(
    "SELECT scope, caller, key, request_digest, status, body FROM (VALUES {rows}) AS asked "
    "CROSS JOIN stored_replies WHERE scope = column1 AND caller = column2 AND key = column3"
)
_ZLIB = b"\x78"
"""How the answers that release 0.1.0 kept begin."""


class LogRow(NamedTuple):
    match_id: str
    version: int
    at: Instant
    actor: str | None
    move: bytes | None
    events: bytes | None
    state_before: bytes | None
    back_to: int | None
    chapter: int | None


class ReplyKey(NamedTuple):
    scope: str
    caller: str
    key: str


class StoredReply(NamedTuple):
    """The answer that a request got, kept for its retries."""

    request_digest: bytes
    status: int
    body: bytes


class Writes:
    def __init__(self) -> None:
        self.opened: set[str] = set()
        self.matches: dict[str, tuple[Match[Any], Instant]] = {}
        self.log_rows: list[LogRow] = []
        self.replies: dict[ReplyKey, StoredReply] = {}

    def absorb(self, later: Self) -> None:
        self.opened |= later.opened
        self.matches |= later.matches
        self.log_rows += later.log_rows
        self.replies |= later.replies

    def send(self, connection: Connection) -> None:
        """However many moves a match had, its state is written once."""
        inserts, updates, now = [], [], current_time()
        for match, at in self.matches.values():
            changing = (at, match.version, match.status, match.deadline, match.game.format, match.stored_state)
            if match.id in self.opened:
                inserts.append((match.id, match.game.name, match.owner, match.chance.seed, at, *changing, match.parent))
            else:
                updates.append((*changing, match.id))
        replies = [
            (*key, digest, status, compressed(body), now) for key, (digest, status, body) in self.replies.items()
        ]
        for statement, rows in (
            (_INSERT_MATCH, inserts),
            (_UPDATE_MATCH, updates),
            (_APPEND_LOG, self.log_rows),
            (_INSERT_REPLY, replies),
        ):
            statement.run(connection, rows)
        self.opened, self.matches, self.log_rows, self.replies = set(), {}, [], {}


def load_replies(connection: Connection, keys: Collection[ReplyKey]) -> dict[ReplyKey, StoredReply | None]:
    found: dict[ReplyKey, StoredReply | None] = dict.fromkeys(keys)
    for *key, digest, status, body in _LOAD_REPLIES.run(connection, list(keys)):
        body = zlib.decompress(body) if body.startswith(_ZLIB) else expanded(body)
        found[ReplyKey(*key)] = StoredReply(digest, status, body)
    return found
