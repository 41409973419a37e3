"""Counts calls, and refuses those over a limit."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from parlour.core import phrase
from parlour.web.http.replies import Problem

MOST_STREAMS = 4_000
MOST_WAITS = 1_000


def per_minute(amount: int, what: str) -> RateLimitItem:
    """A limit with a count of its own. `what` is a plural that names it in the refusal: "sign-ups"."""
    return RateLimitItemPerMinute(amount, namespace=what)


class ConcurrencyLimit:
    """Counts what each caller holds open. `what` names it in the refusal: "streams from one address"."""

    def __init__(self, most: int, what: str, *, enabled: bool) -> None:
        self._most = most if enabled else math.inf
        self._what = what
        self._held = Counter[str]()

    def total(self) -> int:
        return self._held.total()

    def require_room(self, who: str) -> None:
        if self._held[who] >= self._most:
            raise Problem(
                429,
                phrase("too many {what}: at most {most:,} at once", what=self._what, most=self._most),
                {"Retry-After": "5"},
            )

    @contextmanager
    def holding(self, who: str) -> Iterator[None]:
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]


class RateLimiter:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self.streams = ConcurrencyLimit(MOST_STREAMS, "streams from one address", enabled=enabled)
        self.waits = ConcurrencyLimit(MOST_WAITS, "waiting requests with one token", enabled=enabled)
        self._counts = MemoryStorage()
        self._windows = FixedWindowRateLimiter(self._counts)

    def spend(self, limit: RateLimitItem, *who: str) -> None:
        """Count one, or raise 429."""
        if self._enabled and not self._windows.hit(limit, *who):
            seconds = max(math.ceil(self._windows.get_window_stats(limit, *who).reset_time - time.time()), 1)
            cause = phrase(
                "too many {namespace}: at most {amount:,} a minute; try again in {seconds} s",
                namespace=limit.namespace,
                amount=limit.amount,
                seconds=seconds,
            )
            raise Problem(429, cause, {"Retry-After": str(seconds)})

    def refund(self, limit: RateLimitItem, *who: str) -> None:
        """Uncount one. Spending first and refunding a success limits failures, also those that come all at once."""
        if self._enabled:
            self._counts.decr(limit.key_for(*who))
