"""What the requests that share one commit have read and decided so far."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from parlour.referee.match import Match, Rules, match_from_row
from parlour.referee.memory import Memory
from parlour.referee.watchdog import Watchdog
from parlour.referee.writes import ReplyKey, StoredReply, Writes, load_replies
from parlour.storage.errors import is_outage
from parlour.storage.tables import DELETED, matches

_NAMED = matches.c.id.in_(bindparam("ids", expanding=True)) & (matches.c.game != DELETED)
_LOCK = select(matches.c.id, matches.c.version).where(_NAMED).order_by(matches.c.id).with_for_update()
_LOAD = select(matches).where(_NAMED)


class GroupFailed(Exception):
    """Rows of earlier jobs could not be written. That is no fault of the job that needed them sent."""


class Group:
    def __init__(
        self,
        connection: Connection,
        games: Mapping[str, Rules[Any]],
        memory: Memory,
        watchdog: Watchdog,
        *,
        is_alone: bool,
    ) -> None:
        self.connection = connection
        self.watchdog = watchdog
        self.matches: dict[str, Match[Any] | None] = {}
        self.changed: set[str] = set()
        self._stored_versions: dict[str, int] = {}
        self._unreadable: dict[str, Exception] = {}
        self.writes = Writes()
        self.replies: dict[ReplyKey, StoredReply | None] = {}
        """Those that have been looked up or stored."""
        self.records_changed = False
        self._games = games
        self._is_alone = is_alone
        self._memory = memory

    def find(self, match_id: str) -> Match[Any] | None:
        """A match of a game that this server does not have counts as absent, so it is left alone."""
        if match_id not in self.matches and match_id not in self._unreadable:
            self.lock([match_id])
        if match_id in self._unreadable:
            raise self._unreadable[match_id]
        return self.matches[match_id]

    def steps(self) -> Iterator[tuple[str, int]]:
        """For each match that changed, its game and how many versions it gained."""
        for match_id in self.changed:
            if match := self.matches[match_id]:
                yield match.game.name, match.version - self._stored_versions.get(match_id, 0)

    def send_writes(self) -> None:
        try:
            self.writes.send(self.connection)
        except Exception as error:
            if is_outage(error):
                raise
            raise GroupFailed from error

    def look_up_replies(self, keys: Collection[ReplyKey]) -> None:
        """Only under the locks that another node with these keys would wait for."""
        if keys := [key for key in keys if key not in self.replies]:
            self.replies |= load_replies(self.connection, keys)

    def lock(self, match_ids: Collection[str]) -> None:
        """Take these matches for the rest of the transaction, from memory where it has the stored version."""
        if not match_ids:
            return
        found: dict[str, Match[Any] | None] = dict.fromkeys(match_ids)
        stale = []
        possible = [match_id for match_id in match_ids if "\0" not in match_id]  # PostgreSQL would fail the group
        for match_id, version in self._versions(possible):
            self._stored_versions[match_id] = version
            remembered = self._memory.peek(match_id)
            if remembered is not None and remembered.version == version:
                found[match_id] = remembered
            else:
                stale.append(match_id)
        if stale:
            for row in self.connection.execute(_LOAD, {"ids": stale}).all():
                if row.game in self._games:
                    try:
                        found[row.id] = self.watchdog.call(_read, self._games[row.game], row)
                    except Exception as error:  # it fails only the jobs that ask for this match
                        self._unreadable[row.id] = error
                        del found[row.id]
        self.matches |= found

    def _versions(self, match_ids: list[str]) -> list[tuple[str, int]]:
        """As they are stored. Where no other node writes, memory has them, and no row needs a lock."""
        known = [match for one in match_ids if (match := self._memory.peek(one))] if self._is_alone else []
        versions = {match.id: match.version for match in known}
        if others := [one for one in match_ids if one not in versions]:
            versions |= {row.id: row.version for row in self.connection.execute(_LOCK, {"ids": others})}
        return list(versions.items())


def _read(game: Rules[Any], row: Row[*tuple[Any, ...]]) -> Match[Any]:
    match = match_from_row(game, row)
    _ = match.deadline, match.stored_state  # now, since nothing may raise after the commit
    return match
