from types import SimpleNamespace

import pytest

from parlour.web import Problem
from parlour.web.http import rate_limits
from parlour.web.http.rate_limits import RateLimiter, per_minute

TWO = per_minute(2, "calls")


@pytest.fixture
def clocks(monkeypatch):
    clocks = SimpleNamespace(system=1_800_000_000, monotonic=100)
    time = SimpleNamespace(time=lambda: clocks.system, monotonic=lambda: clocks.monotonic)
    monkeypatch.setattr(rate_limits, "time", time)
    return clocks


def waits(limiter, calls, who="Ann", limit=TWO):
    """For each call, the seconds that it is told to wait."""

    def wait():
        try:
            limiter.spend(limit, who)
        except Problem as refusal:
            return int(refusal.headers["Retry-After"])
        return 0

    return [wait() for _ in range(calls)]


@pytest.mark.parametrize("step", [-3600, 3600])
def test_a_window_lasts_a_minute_however_the_system_clock_is_set(clocks, step):
    limiter = RateLimiter(enabled=True)
    assert waits(limiter, 3) == [0, 0, 60]
    clocks.system += step
    clocks.monotonic += 59.5
    assert waits(limiter, 1) == [1]
    clocks.monotonic += 0.5
    assert waits(limiter, 3) == [0, 0, 60]


def test_each_caller_and_limit_has_a_count_that_is_forgotten_after_its_minute(clocks):
    limiter = RateLimiter(enabled=True)
    assert waits(limiter, 2) == waits(limiter, 2, "Bob") == waits(limiter, 2, limit=per_minute(2, "games")) == [0, 0]
    clocks.monotonic += 60
    waits(limiter, 1, "Cy")
    assert len(limiter._windows) == 1


def test_a_refund_makes_room_for_one_call_and_gives_no_credit(clocks):
    limiter = RateLimiter(enabled=True)
    waits(limiter, 5)
    limiter.refund(TWO, "Ann")
    assert waits(limiter, 2) == [0, 60]
    for _ in range(5):
        limiter.refund(TWO, "Ann")
    assert waits(limiter, 3) == [0, 0, 60]
