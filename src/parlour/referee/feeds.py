"""Wakes those who wait on a match, once a change to it is on disk."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from parlour.referee.match import Match

Condition: TypeAlias = Callable[[Match[Any]], bool]


class Feeds:
    def __init__(self) -> None:
        self._waiting: dict[str, dict[asyncio.Event, Condition]] = {}
        self.closed = False

    @contextmanager
    def watch(self, match_id: str, until: Condition, woken: asyncio.Event | None = None) -> Iterator[asyncio.Event]:
        """An event that is set when the match meets the condition or is deleted, or the server stops."""
        woken = woken or asyncio.Event()
        if self.closed:
            woken.set()
        watchers = self._waiting.setdefault(match_id, {})
        watchers[woken] = until
        try:
            yield woken
        finally:
            del watchers[woken]
            if not watchers:
                del self._waiting[match_id]

    def is_watched(self, match_id: str) -> bool:
        return match_id in self._waiting

    def watched(self) -> list[str]:
        return list(self._waiting)

    def tell(self, match_id: str, match: Match[Any] | None) -> None:
        for woken, until in self._waiting.get(match_id, {}).items():
            if not woken.is_set() and (match is None or until(match)):
                woken.set()

    def close(self) -> None:
        self.closed = True
        for match_id in self._waiting:
            self.tell(match_id, None)
