"""Who has a stream open on a match, at this node or another. It is never stored."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Final

import msgspec

from parlour.core import Viewer
from parlour.referee import Referee
from parlour.storage import StorageUnavailable

# Each node repeats who is with it. One that has died stops, and its viewers are forgotten.
_REPEAT_SECONDS: Final = 5
_BELIEVED_SECONDS: Final = 12


class Presence:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._node = secrets.token_hex(8)
        self._here: dict[str, Counter[Viewer]] = {}
        self._elsewhere: dict[str, dict[str, tuple[frozenset[Viewer], float]]] = {}
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._untold: set[str] = set()
        self._has_news = asyncio.Event()
        referee.on_signal(self._hear)

    def at(self, match_id: str) -> frozenset[Viewer]:
        elsewhere = (viewers for viewers, _ in self._elsewhere.get(match_id, {}).values())
        return frozenset(self._here.get(match_id, ())).union(*elsewhere)

    @contextmanager
    def attending(self, match_id: str, viewer: Viewer) -> Iterator[None]:
        here = self._here.setdefault(match_id, Counter())
        here[viewer] += 1
        self._changed_here(match_id)
        try:
            yield
        finally:
            here.subtract([viewer])
            if not here[viewer]:
                del here[viewer]
            if not here:
                del self._here[match_id]
            self._changed_here(match_id)

    @contextmanager
    def watch(self, match_id: str, woken: asyncio.Event) -> Iterator[None]:
        """Sets `woken` when someone may have come or gone."""
        watchers = self._watchers.setdefault(match_id, set())
        watchers.add(woken)
        try:
            yield
        finally:
            watchers.remove(woken)
            if not watchers:
                del self._watchers[match_id]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._tell_others()), asyncio.create_task(self._repeat_and_forget())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()

    def _changed_here(self, match_id: str) -> None:
        self._untold.add(match_id)
        self._has_news.set()
        self._wake(match_id)

    def _wake(self, match_id: str) -> None:
        for woken in self._watchers.get(match_id, ()):
            woken.set()

    async def _tell_others(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            untold, self._untold = self._untold, set()
            news = [(self._node, match_id, list(self._here.get(match_id, ()))) for match_id in untold]
            with suppress(StorageUnavailable):  # it will be repeated
                await self._referee.signal([msgspec.json.encode(one).decode() for one in news])

    async def _repeat_and_forget(self) -> None:
        while True:
            await asyncio.sleep(_REPEAT_SECONDS)
            if self._here:
                self._untold.update(self._here)
                self._has_news.set()
            for match_id, nodes in list(self._elsewhere.items()):
                for node in [node for node, (_, until) in nodes.items() if until < time.monotonic()]:
                    self._note(node, match_id, frozenset())

    def _hear(self, text: str) -> None:
        node, match_id, viewers = msgspec.json.decode(text, type=tuple[str, str, frozenset[Viewer]])
        if node != self._node:
            self._note(node, match_id, viewers)

    def _note(self, node: str, match_id: str, viewers: frozenset[Viewer]) -> None:
        before, nodes = self.at(match_id), self._elsewhere.setdefault(match_id, {})
        nodes[node] = viewers, time.monotonic() + _BELIEVED_SECONDS
        if not viewers:
            del nodes[node]
        if not nodes:
            del self._elsewhere[match_id]
        if self.at(match_id) != before:
            self._wake(match_id)
