"""The real time, and a timer for each match that has a deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from parlour.core import Instant
from parlour.referee.observer import Observer

_RETRY_MS = 250


def current_time() -> Instant:
    return time.time_ns() // 1_000_000


class Clocks:
    """`ring` gets a match's id at its deadline, and says whether it could be dealt with. If not, it is rung again."""

    def __init__(self, ring: Callable[[str], Awaitable[bool]]) -> None:
        self._ring = ring
        self._timers: dict[str, tuple[Instant, asyncio.TimerHandle]] = {}
        self._ringing: set[asyncio.Task[None]] = set()
        self._stopped = False
        self.observer = Observer()

    def set(self, match_id: str, deadline: Instant | None) -> None:
        if (timer := self._timers.get(match_id)) is not None:
            if timer[0] == deadline:
                return
            self._timers.pop(match_id)[1].cancel()
        if deadline is not None and not self._stopped:
            seconds = max(deadline - current_time(), 0) / 1000
            self._timers[match_id] = deadline, asyncio.get_running_loop().call_later(seconds, self._fire, match_id)

    async def stop(self) -> None:
        self._stopped = True
        for match_id in list(self._timers):
            self.set(match_id, None)
        await asyncio.gather(*self._ringing)

    def _fire(self, match_id: str) -> None:
        deadline, _ = self._timers.pop(match_id)
        if current_time() < deadline:  # the loop's clock and the wall's differ a little
            self.set(match_id, deadline)
            return
        task = asyncio.create_task(self._ring_or_retry(match_id, deadline))
        self._ringing.add(task)
        task.add_done_callback(self._ringing.discard)

    async def _ring_or_retry(self, match_id: str, deadline: Instant) -> None:
        if await self._ring(match_id):
            self.observer.rang(current_time() - deadline)
        else:
            self.set(match_id, current_time() + _RETRY_MS)
