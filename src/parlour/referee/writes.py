"""Rows that have been decided and not yet sent, kept together so that a whole group costs four statements."""

import zlib
from collections.abc import Collection
from itertools import chain
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, bindparam, update

from parlour.core import Instant
from parlour.referee.clocks import current_time
from parlour.referee.match import Match
from parlour.storage.compression import compressed, expanded
from parlour.storage.statements import Prepared, prepared_insert
from parlour.storage.tables import log, matches, stored_replies

_CHANGING = ("updated_at", "version", "status", "deadline", "format", "state")
_INSERT_MATCH = prepared_insert(matches, without="number")
_UPDATE_MATCH = Prepared(
    update(matches).values({name: bindparam(name) for name in _CHANGING}).where(matches.c.id == bindparam("match")),
    *_CHANGING,
    "match",
)
_APPEND_LOG = prepared_insert(log)
_INSERT_REPLY = prepared_insert(stored_replies)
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
            if rows:
                statement.run(connection, rows)
        self.opened, self.matches, self.log_rows, self.replies = set(), {}, [], {}


def load_replies(connection: Connection, keys: Collection[ReplyKey]) -> dict[ReplyKey, StoredReply | None]:
    """In one query, which looks each key up in the index."""
    row = f"({', '.join(['?' if connection.dialect.name == 'sqlite' else '%s'] * 3)})"
    query = (
        f"SELECT scope, caller, key, request_digest, status, body FROM (VALUES {', '.join([row] * len(keys))}) "
        "AS asked CROSS JOIN stored_replies WHERE scope = column1 AND caller = column2 AND key = column3"
    )
    found: dict[ReplyKey, StoredReply | None] = dict.fromkeys(keys)
    for *key, digest, status, body in connection.exec_driver_sql(query, tuple(chain.from_iterable(keys))):
        body = zlib.decompress(body) if body.startswith(_ZLIB) else expanded(body)
        found[ReplyKey(*key)] = StoredReply(digest, status, body)
    return found
