"""Counts calls, and refuses those over a limit."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from parlour.core import phrase
from parlour.web.http.replies import Problem

MOST_STREAMS = 4_000
MOST_WAITS = 1_000
_WINDOW_SECONDS = 60


class RateLimit(NamedTuple):
    amount: int
    what: str


@dataclass(slots=True)
class _Window:
    ends_at: float
    spent: int = 0


def per_minute(amount: int, what: str) -> RateLimit:
    """A limit with a count of its own. `what` is a plural that names it in the refusal: "sign-ups"."""
    return RateLimit(amount, what)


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
    """A caller's minute begins with his first call, on the monotonic clock: the system's can be set back."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self.streams = ConcurrencyLimit(MOST_STREAMS, "streams from one address", enabled=enabled)
        self.waits = ConcurrencyLimit(MOST_WAITS, "waiting requests with one token", enabled=enabled)
        self._windows = OrderedDict[tuple[RateLimit, tuple[str, ...]], _Window]()  # the oldest is first

    def spend(self, limit: RateLimit, *who: str) -> None:
        """Count one, or raise 429."""
        if not self._enabled:
            return
        now, windows = time.monotonic(), self._windows
        while windows and next(iter(windows.values())).ends_at <= now:
            windows.popitem(last=False)
        window = windows.setdefault((limit, who), _Window(now + _WINDOW_SECONDS))
        if window.spent >= limit.amount:
            seconds = min(math.ceil(window.ends_at - now), _WINDOW_SECONDS)
            cause = phrase(
                "too many {namespace}: at most {amount:,} a minute; try again in {seconds} s",
                namespace=limit.what,
                amount=limit.amount,
                seconds=seconds,
            )
            raise Problem(429, cause, {"Retry-After": str(seconds)})
        window.spent += 1

    def refund(self, limit: RateLimit, *who: str) -> None:
        """Uncount one. Spending first and refunding a success limits failures, also those that come all at once."""
        if window := self._windows.get((limit, who)):
            window.spent = max(window.spent - 1, 0)
