"""Rows that have been decided and not yet sent, kept together so that a whole group costs four statements."""

import zlib
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, bindparam, insert, update

from parlour.core import Instant
from parlour.referee.clocks import current_time
from parlour.referee.match import Match
from parlour.storage.tables import log, matches, stored_replies

_INSERT_MATCH = insert(matches)
_UPDATE_MATCH = update(matches).where(matches.c.id == bindparam("match_id"))
_APPEND_LOG = insert(log)
_INSERT_REPLY = insert(stored_replies)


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
        self.log_rows: list[dict[str, object]] = []
        self.replies: dict[ReplyKey, StoredReply] = {}

    def absorb(self, later: Self) -> None:
        self.opened |= later.opened
        self.matches |= later.matches
        self.log_rows += later.log_rows
        self.replies |= later.replies

    def send(self, connection: Connection) -> None:
        """However many moves a match had, its state is written once."""
        inserts, updates = [], []
        for match, at in self.matches.values():
            if match.id in self.opened:
                inserts.append(_fixed_columns(match, at) | _changing_columns(match, at))
            else:
                updates.append({"match_id": match.id} | _changing_columns(match, at))
        reply_rows = [
            key._asdict() | reply._asdict() | {"body": zlib.compress(reply.body, level=1), "at": current_time()}
            for key, reply in self.replies.items()
        ]
        for statement, rows in (
            (_INSERT_MATCH, inserts),
            (_UPDATE_MATCH, updates),
            (_APPEND_LOG, self.log_rows),
            (_INSERT_REPLY, reply_rows),
        ):
            if rows:
                connection.execute(statement, rows)
        self.opened, self.matches, self.log_rows, self.replies = set(), {}, [], {}


_FIND_REPLY = stored_replies.select().where(*(stored_replies.c[name] == bindparam(name) for name in ReplyKey._fields))


def load_reply(connection: Connection, key: ReplyKey) -> StoredReply | None:
    row = connection.execute(_FIND_REPLY, key._asdict()).first()
    return None if row is None else StoredReply(row.request_digest, row.status, zlib.decompress(row.body))


def _fixed_columns(match: Match[Any], at: Instant) -> dict[str, object]:
    return {
        "id": match.id,
        "game": match.game.name,
        "owner": match.owner,
        "seed": match.chance.seed,
        "created_at": at,
        "parent": match.parent,
    }


def _changing_columns(match: Match[Any], at: Instant) -> dict[str, object]:
    return {
        "updated_at": at,
        "version": match.version,
        "status": match.status,
        "deadline": match.deadline,
        "format": match.game.format,
        "state": match.stored_state,
    }
