"""Group commit: whatever arrives during one commit shares the next, and so shares its wait for the disk."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from sqlalchemy import Connection

from parlour.storage.database import Database
from parlour.storage.errors import StorageBusy, StorageUnavailable

Job = TypeVar("Job")
Done = TypeVar("Done")

# Bounds how long the first job of a group, perhaps the end of a round, waits for the last.
_LARGEST_GROUP = 256
_PATIENCE_SECONDS = 10


class Writer(Generic[Job, Done]):
    """The one thread that writes.

    `write` runs in that thread, inside a transaction. Then, on the event loop and before the next group
    begins, either `committed` gets what it returned or `failed` gets the error.
    """

    def __init__(
        self,
        database: Database,
        write: Callable[[Connection, Sequence[Job]], Done],
        committed: Callable[[Done], None],
        failed: Callable[[Sequence[Job], Exception], None],
    ) -> None:
        self._database = database
        self._write = write
        self._committed = committed
        self._failed = failed
        self._waiting: deque[Job] = deque()
        self._thread = ThreadPoolExecutor(1, "parlour-writer")
        self._draining: asyncio.Task[None] | None = None

    def submit(self, job: Job) -> None:
        self._waiting.append(job)
        if not self.is_busy:
            self._draining = asyncio.create_task(self._drain())

    @property
    def is_busy(self) -> bool:
        return self._draining is not None and not self._draining.done()

    async def close(self) -> None:
        """Finish the jobs that are waiting."""
        if self._draining is not None:
            await self._draining
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            await self._commit([self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_GROUP))])
            await asyncio.sleep(0)

    async def _commit(self, group: Sequence[Job]) -> None:
        try:
            done = await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, group)
        except Exception as error:
            if len(group) == 1 or isinstance(error, StorageUnavailable):
                self._failed(group, error)
            else:
                # The database is well and something in the group is not: let that job fail alone.
                for job in group:
                    await self._commit([job])
        else:
            self._committed(done)

    def _transact(self, group: Sequence[Job]) -> Done:
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                with self._database.transaction() as connection:
                    return self._write(connection, group)
            except StorageBusy:
                if time.monotonic() > give_up_at:
                    raise
                self._database.evict_stalled()
                time.sleep(random.uniform(0, 0.02))  # so that two nodes that blocked each other don't again
