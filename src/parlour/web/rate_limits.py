"""Counts calls, and refuses those over a limit."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from parlour.web.replies import Problem


def per_minute(amount: int, what: str) -> RateLimitItem:
    """A limit with a count of its own. `what` is a plural that names it in the refusal: "sign-ups"."""
    return RateLimitItemPerMinute(amount, namespace=what)


class RateLimiter:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._counts = MemoryStorage()
        self._windows = FixedWindowRateLimiter(self._counts)

    def spend(self, limit: RateLimitItem, *who: str) -> None:
        """Count one, or raise 429."""
        if self._enabled and not self._windows.hit(limit, *who):
            seconds = max(math.ceil(self._windows.get_window_stats(limit, *who).reset_time - time.time()), 1)
            cause = f"too many {limit.namespace}: at most {limit.amount} a minute; try again in {seconds} s"
            raise Problem(429, cause, {"Retry-After": str(seconds)})

    def refund(self, limit: RateLimitItem, *who: str) -> None:
        """Uncount one. Spending first and refunding a success limits failures, also those that come all at once."""
        if self._enabled:
            self._counts.decr(limit.key_for(*who))
