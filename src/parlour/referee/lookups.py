"""Answers to the queries that every request makes, such as whose token this is, kept until any record changes."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from parlour.storage import Database

T = TypeVar("T")

_MOST_KEPT = 10_000
# A command such as `parlour users` changes records from another process, unheard.
KEPT_SECONDS = 5


class Lookups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[Hashable, asyncio.Task[Any]] = {}
        self._since = time.monotonic()

    async def get(self, query: Callable[..., T], arguments: tuple[Hashable, ...]) -> T:
        if time.monotonic() - self._since >= KEPT_SECONDS:
            self.forget()
        key = (query, arguments)
        kept = self._kept  # `forget` replaces this, so a result that was read before a change is never kept
        if (reading := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            # Kept while it is still being read, or forty bots that wake together would send forty queries.
            reading = kept[key] = asyncio.create_task(self._database.read(lambda one: query(one, *arguments)))
            reading.add_done_callback(lambda done: (done.cancelled() or done.exception()) and kept.pop(key, None))
        found: T = reading.result() if reading.done() else await asyncio.shield(reading)
        return found

    def forget(self) -> None:
        self._kept, self._since = {}, time.monotonic()
