"""Deletes what guests have abandoned, old answers to Idempotency-Keys, and the rows of deleted matches.

Searching is done by readers. The writer gets short jobs, one at a time, which name their rows and check them again.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, TypeAlias

from sqlalchemy import Column, ColumnElement, Connection, Select, and_, delete, exists, literal, select, update

from parlour.core import Instant
from parlour.referee.clocks import current_time
from parlour.referee.match import Rules
from parlour.referee.referee import Referee
from parlour.referee.transaction import Transaction
from parlour.storage import StorageUnavailable
from parlour.storage.tables import DELETED, log, matches, stored_replies

logger = logging.getLogger(__name__)

Condition: TypeAlias = Callable[[Instant], ColumnElement[bool]]
"""Gets the time before which things count as abandoned."""

DAY_MS: Final = 86_400_000
_REPLIES_LAST_MS: Final = DAY_MS
_FIRST_SWEEP_SECONDS: Final = 60
_SWEEP_EVERY_SECONDS: Final = 3600
_FOUND_AT_ONCE: Final = 2000
_ROWS_IN_A_JOB: Final = 500
_PURGED_MATCHES_IN_A_JOB: Final = 100
_PURGED_ROWS_IN_A_JOB: Final = 2000
_ROWS_FOR_A_STATEMENT: Final = 50  # what a statement costs, whatever it deletes


@dataclass(frozen=True, slots=True, kw_only=True)
class Guests:
    """What may expire. Matches of a game that this server lacks never do, and nor do their owners."""

    matches: tuple[Condition, ...] = ()
    """Each picks rows of `matches`, which go if they have had no move for long enough, in this order."""
    kept: tuple[Condition, ...] = ()
    """Each picks rows of `matches` that stay, whatever else picks them."""
    accounts: tuple[Column[str], Condition] | None = None
    """A table's column of owners' ids, and which of its rows go once they own no match."""


class Expiry:
    def __init__(self, referee: Referee, games: Sequence[Rules[Any]], guests: Sequence[Guests], days: int) -> None:
        self._referee = referee
        self._game_names = [game.name for game in games]
        self._guests = guests if days else ()
        self._days = days

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._sweep_now_and_then())
        try:
            yield
        finally:
            task.cancel()

    async def sweep(self, now: Instant) -> None:
        await purge(self._referee)  # in case a server stopped in the middle of one
        await self._drop_replies(now - _REPLIES_LAST_MS)
        cutoff = now - self._days * DAY_MS
        not_kept = [~keeps(cutoff) for guests in self._guests for keeps in guests.kept]
        for picks in (picks for guests in self._guests for picks in guests.matches):
            abandoned = and_(
                picks(cutoff), matches.c.updated_at < cutoff, matches.c.game.in_(self._game_names), *not_kept
            )
            # A match has a row in the log for each of its versions.
            await self._clear(select(matches.c.id, matches.c.version).where(abandoned), _match_remover(abandoned))
        for owner, picks in (guests.accounts for guests in self._guests if guests.accounts):
            idle = picks(cutoff) & ~exists().where(matches.c.owner == owner)
            await self._clear(select(owner, literal(1)).where(idle), _account_remover(owner, idle))

    async def _sweep_now_and_then(self) -> None:
        await asyncio.sleep(_FIRST_SWEEP_SECONDS)
        while True:
            try:
                await self.sweep(current_time())
            except StorageUnavailable:
                logger.warning("Expired games will be deleted later, as the database is unavailable")
            except Exception:
                logger.exception("Expired games could not be deleted")
            await asyncio.sleep(_SWEEP_EVERY_SECONDS)

    async def _drop_replies(self, before: Instant) -> None:
        any_is_old = select(exists().where(stored_replies.c.at < before))
        if await self._referee.read(lambda connection: connection.scalar(any_is_old)):
            while await self._referee.run(lambda transaction: transaction.drop_replies(before, _ROWS_IN_A_JOB)):
                pass

    async def _clear(self, search: Select[str, int], remove: Callable[[Transaction, str], object]) -> None:
        def find(connection: Connection) -> list[tuple[str, int]]:
            return [(one, rows) for one, rows in connection.execute(search.limit(_FOUND_AT_ONCE))]

        def remove_each(ids: list[str], transaction: Transaction) -> None:
            for one in ids:
                remove(transaction, one)

        while found := await self._referee.read(find):
            for ids in _batches(found):
                await self._referee.run(partial(remove_each, ids))
            if len(found) < _FOUND_AT_ONCE:
                return


async def purge(referee: Referee) -> None:
    """Free the rows of the matches that `Transaction.remove_all` has deleted."""
    any_is_left = select(exists().where(matches.c.game == DELETED))
    if await referee.read(lambda connection: connection.scalar(any_is_left)):
        while await referee.run(_purge_some):
            pass


def _purge_some(transaction: Transaction) -> bool:
    """Whether there were any. Through `query`, since no lookup depends on them."""
    deleted = select(matches.c.id, matches.c.version).where(matches.c.game == DELETED)
    found = transaction.query(deleted.limit(_PURGED_MATCHES_IN_A_JOB).with_for_update(skip_locked=True)).all()
    whole, room = [], _PURGED_ROWS_IN_A_JOB
    for match_id, version in found:
        if version > room:
            transaction.query(delete(log).where(log.c.match_id == match_id, log.c.version > version - room))
            transaction.query(update(matches).where(matches.c.id == match_id).values(version=version - room))
            break
        whole.append(match_id)
        room -= version
    transaction.query(delete(matches).where(matches.c.id.in_(whole)))
    return bool(found)


def _match_remover(abandoned: ColumnElement[bool]) -> Callable[[Transaction, str], object]:
    # One id to a statement, so that no query planner prefers another index to the id's.
    return lambda transaction, one: transaction.remove(matches.c.id == one, abandoned)


def _account_remover(owner: Column[str], idle: ColumnElement[bool]) -> Callable[[Transaction, str], object]:
    def remove(transaction: Transaction, one: str) -> None:
        # Another node may hold it to open a match. On PostgreSQL, only a later statement would see that match.
        transaction.query(select(owner).where(owner == one).with_for_update()).all()
        transaction.execute(delete(owner.table).where(owner == one, idle))

    return remove


def _batches(found: Sequence[tuple[str, int]]) -> Iterator[list[str]]:
    batch: list[str] = []
    room = _ROWS_IN_A_JOB
    for one, rows in found:
        batch.append(one)
        room -= rows + _ROWS_FOR_A_STATEMENT
        if room <= 0:
            yield batch
            batch, room = [], _ROWS_IN_A_JOB
    if batch:
        yield batch
