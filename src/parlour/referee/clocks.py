"""The real time, and a timer for each match that has a deadline."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Final

from parlour.core import Instant
from parlour.referee.observer import Observer
from parlour.storage import StorageUnavailable

logger = logging.getLogger(__name__)

_RETRY_MS: Final = 250
_CHECK_SECONDS: Final = 1
_SMALLEST_STEP_MS: Final = 1000


def current_time() -> Instant:
    return time.time_ns() // 1_000_000


async def watch_system_clock(stepped_back: Callable[[], None]) -> None:
    """A step forward needs no watching: to a match it is the same as a stall."""
    before = _system_clock_offset()
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        offset = _system_clock_offset()
        if before - offset > _SMALLEST_STEP_MS:
            logger.warning("The system clock was set back by %d s: timed steps start again", (before - offset) // 1000)
            stepped_back()
        before = offset


def _system_clock_offset() -> int:
    return current_time() - time.monotonic_ns() // 1_000_000


class Clocks:
    """`ring` gets a match's id at its deadline. It is rung again for as long as the database is unavailable.

    After any other error the match has no timer until its deadline changes: rules are pure, and would fail again.
    """

    def __init__(self, ring: Callable[[str], Awaitable[object]]) -> None:
        self._ring = ring
        self._deadlines: dict[str, Instant] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._ringing: dict[str, asyncio.Task[None]] = {}
        self._stopped = False
        self.observer = Observer()

    def set(self, match_id: str, deadline: Instant | None) -> None:
        if self._deadlines.get(match_id) == deadline:
            return
        if timer := self._timers.pop(match_id, None):
            timer.cancel()
        if deadline is None:
            del self._deadlines[match_id]
        else:
            self._deadlines[match_id] = deadline
            self._start_timer(match_id)

    async def stop(self) -> None:
        self._stopped = True
        for match_id in list(self._deadlines):
            self.set(match_id, None)
        await asyncio.gather(*self._ringing.values())

    def _start_timer(self, match_id: str, at_least_ms: int = 0) -> None:
        if match_id in self._deadlines and match_id not in self._ringing and not self._stopped:
            seconds = max(self._deadlines[match_id] - current_time(), at_least_ms) / 1000
            self._timers[match_id] = asyncio.get_running_loop().call_later(seconds, self._fire, match_id)

    def _fire(self, match_id: str) -> None:
        del self._timers[match_id]
        deadline = self._deadlines[match_id]
        if current_time() < deadline:  # the loop's clock and the system's differ a little
            self._start_timer(match_id)
        else:
            self._ringing[match_id] = asyncio.create_task(self._ring_once(match_id, deadline))

    async def _ring_once(self, match_id: str, deadline: Instant) -> None:
        pause_ms = 0
        try:
            await self._ring(match_id)
            self.observer.rang(max(current_time() - deadline, 0))
        except StorageUnavailable:
            pause_ms = _RETRY_MS
        except Exception:
            logger.exception("A match's deadline could not be applied, so its clock has stopped")
            if self._deadlines.get(match_id) == deadline:
                return
        finally:
            del self._ringing[match_id]
        self._start_timer(match_id, pause_ms)
