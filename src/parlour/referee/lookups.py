"""Answers to the queries that every request makes, such as whose token this is, kept until any record changes."""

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
        self._kept: dict[Hashable, Any] = {}
        self._since = time.monotonic()

    async def get(self, query: Callable[..., T], arguments: tuple[Hashable, ...]) -> T:
        if time.monotonic() - self._since >= KEPT_SECONDS:
            self.forget()
        key = (query, arguments)
        kept = self._kept  # `forget` replaces this, so a result that was read before a change is never kept
        if key in kept:
            found: T = kept[key]
            return found
        found = await self._database.read(lambda connection: query(connection, *arguments))
        if len(kept) >= _MOST_KEPT:
            kept.clear()
        kept[key] = found
        return found

    def forget(self) -> None:
        self._kept, self._since = {}, time.monotonic()
