"""What this process holds beside the database (matches, lookups, timers, waits), and how each commit updates it."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Collection, Coroutine
from typing import Any, Final, TypeAlias, TypeVar

from sqlalchemy import select

from parlour.referee.clocks import Clocks
from parlour.referee.feeds import Feeds
from parlour.referee.group import Group
from parlour.referee.lookups import Lookups
from parlour.referee.memory import Memory
from parlour.referee.notices import SIGNAL, read_notice
from parlour.referee.transaction import Transaction
from parlour.storage import Database, StorageUnavailable
from parlour.storage.tables import matches

T = TypeVar("T")
Run: TypeAlias = Callable[[Callable[[Transaction], object], str | None], Coroutine[Any, Any, object]]

logger = logging.getLogger(__name__)

# Every node has a timer for every deadline, and the match's row lock lets only one of them apply it. Those that didn't
# make the last move ring this much later, by when they have usually heard that there is no need.
_STAND_BY_MS: Final = 30
_RETRY_SECONDS: Final = 0.25
_TIMED: Final = select(matches.c.id, matches.c.game).where(matches.c.deadline.is_not(None))


class Node:
    def __init__(self, database: Database, game_names: Collection[str], run: Run) -> None:
        self.memory = Memory()
        self.lookups = Lookups(database)
        self.feeds = Feeds()
        self.clocks = Clocks(self._ring)
        self.hear_signal: Callable[[str], None] = lambda _text: None
        self._database = database
        self._game_names = game_names
        self._run = run
        self._chores: set[asyncio.Task[None]] = set()
        # The newest versions heard of since the writer last reported. What it reports next may already be older.
        self._heard: dict[str, float] = {}
        self._may_have_missed = False

    async def start_clocks(self, *, resume: bool) -> None:
        """Load every match that has a deadline, which sets its timer.

        Each has its own job: one transaction for all might never get every row from nodes that are busy with them.
        """
        timed = await _patiently(lambda: self._database.read(lambda connection: connection.execute(_TIMED).all()))
        work = Transaction.resume if resume else Transaction.keep_time
        await asyncio.gather(*(self._see_to(match_id, work) for match_id, game in timed if game in self._game_names))

    async def settle(self, seconds: float) -> None:
        """Wait for what has been begun, but no longer than this."""
        if self._chores:
            await asyncio.wait(self._chores, timeout=seconds)

    async def stop(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self.clocks.stop()

    def committed(self, group: Group) -> None:
        if group.records_changed:
            self.lookups.forget()
        for match_id, match in group.matches.items():
            is_outdated = self._heard.get(match_id, 0) > (match.version if match else 0)
            if match is None or is_outdated or self._may_have_missed:
                self.memory.forget(match_id)
            else:
                self.memory.keep(match)
            if not is_outdated:
                self.clocks.set(match_id, match.deadline if match else None)
            self.feeds.tell(match_id, match)

    def group_is_over(self) -> None:
        self._heard.clear()
        self._may_have_missed = False

    def hear(self, text: str, *, is_writing: bool) -> None:
        if text.startswith(SIGNAL):
            self.hear_signal(text.removeprefix(SIGNAL))
            return
        notice = read_notice(text)
        if notice.records_changed:
            self.lookups.forget()
        for change in notice.changes:
            match_id, version = change.match_id, math.inf if change.version is None else change.version
            if (known := self.memory.peek(match_id)) and known.version >= version:
                continue
            if is_writing:
                self._heard[match_id] = max(version, self._heard.get(match_id, 0))
            self.memory.forget(match_id)
            self.clocks.set(match_id, change.deadline and change.deadline + _STAND_BY_MS)
            if self.feeds.is_watched(match_id):
                self._refresh(match_id)

    def reconnected(self, is_alone: bool, *, is_writing: bool) -> None:
        """Anything may have changed unheard. If no other node was up either, no clock has been running."""
        self._may_have_missed = is_writing
        self.memory.clear()
        self.lookups.forget()
        self.begin(self.start_clocks(resume=is_alone))
        for match_id in self.feeds.watched():
            self._refresh(match_id)

    def _refresh(self, match_id: str) -> None:
        """Load a match, which wakes those who wait on it."""
        self.begin(self._see_to(match_id, Transaction.keep_time))

    def begin(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _see_to(self, match_id: str, work: Callable[[Transaction, str], object]) -> None:
        try:
            await _patiently(lambda: self._run(lambda transaction: work(transaction, match_id), match_id))
        except Exception:
            logger.exception("A match could not be loaded")

    async def _ring(self, match_id: str) -> None:
        await self._run(lambda transaction: transaction.keep_time(match_id), match_id)


async def _patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await attempt()
        except StorageUnavailable:
            await asyncio.sleep(_RETRY_SECONDS)
