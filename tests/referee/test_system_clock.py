"""The system's clock is set back or forward. Only what this process reads of it is changed."""

import time

import pytest

from parlour.referee import clocks, current_time
from tests.referee.refereeing import HOUR, open_match, refereeing
from tests.referee.tally import TALLY

pytestmark = pytest.mark.anyio


@pytest.fixture
def step_clock(monkeypatch):
    monkeypatch.setattr(clocks, "_CHECK_SECONDS", 0.01)
    real = time.time_ns
    return lambda ms: monkeypatch.setattr(time, "time_ns", lambda: real() + ms * 1_000_000)


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_rounds_go_on_after_a_step_and_none_is_skipped(database, step_clock, step):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "m", 100)
        began = time.monotonic()
        step_clock(step)
        match = await referee.wait(TALLY, "m", lambda match: match.state.ticks >= 3, 20)
        assert 3 <= match.state.ticks <= (time.monotonic() - began) * 10 + 2


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_step_while_the_server_is_down_leaves_the_open_step_its_full_time(database, step_clock, step):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "m", 600_000)
    step_clock(step)
    started = current_time()
    async with refereeing(database) as referee:
        match = await referee.find(TALLY, "m")
    assert match.state.ticks == 0
    assert started <= match.deadline - 600_000 <= current_time()


async def test_a_small_correction_starts_nothing_again(database, step_clock):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "m", HOUR)
        step_clock(-50)
        assert (await referee.wait(TALLY, "m", lambda match: match.version > 1, 0.1)).version == 1
