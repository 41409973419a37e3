"""What keeps one position, or one caller, from holding up the solver."""

import asyncio
from types import SimpleNamespace

import pytest

from parlour.games.minesweeper.api import solving
from parlour.games.minesweeper.api.queueing import MOST_WAITING, in_turn
from parlour.games.minesweeper.rules import Board
from parlour.games.minesweeper.solver import regions
from parlour.web import Problem


class OneAtATime:
    def __init__(self):
        self.turn, self.done = asyncio.Lock(), []

    def lane(self, _name):
        return self

    async def run(self, _job, name, _limit, seconds):
        async with self.turn:
            await asyncio.sleep(0)
            self.done.append(name)


@pytest.mark.anyio
async def test_a_flood_from_one_address_costs_another_the_wait_for_one_job():
    workers = OneAtATime()

    def ask(address):
        return in_turn(SimpleNamespace(workers=workers, address=address), "hints", print, address, seconds=1)

    *_, refused, _ = await asyncio.gather(*map(ask, ["flood"] * (MOST_WAITING + 1) + ["other"]), return_exceptions=True)
    assert isinstance(refused, Problem)
    assert refused.status == 503
    assert workers.done == ["flood", "other"] + ["flood"] * (MOST_WAITING - 1)
    await ask("flood")


def test_the_count_of_a_small_region_stops_at_the_deadline_too(monkeypatch):
    monkeypatch.setattr(regions, "time", SimpleNamespace(monotonic=iter(range(100)).__next__))
    chain = frozenset((frozenset({cell, cell + 1, cell + 2}), 1) for cell in range(9000, 9010))
    with pytest.raises(regions.OutOfTime):
        regions.count_region(chain, deadline=2)
    assert sum(regions.count_region(chain).layouts) == 3


def test_a_count_with_a_deadline_gives_up_before_it_takes_too_much_memory(monkeypatch):
    monkeypatch.setattr(regions, "_MOST_BYTES", 1000)
    chain = frozenset((frozenset({cell, cell + 1, cell + 2}), 1) for cell in range(8000, 8010))
    with pytest.raises(regions.OutOfTime):
        regions.count_region(chain, deadline=float("inf"))


@pytest.mark.anyio
async def test_a_hard_position_on_a_small_board_leaves_the_quick_queue(monkeypatch):
    lanes = []

    async def run(_call, lane, job, *position, seconds):
        lanes.append(lane)
        return job(*position, quick_seconds if lane == solving._QUICK_HINTS else 600)

    monkeypatch.setattr(solving, "in_turn", run)
    for quick_seconds in (600, -1):
        assert (await solving._solve(None, Board(3, 2, 1), bytes([1, 9, 9, 9, 9, 9]))).is_exact, quick_seconds
    assert lanes == [solving._QUICK_HINTS, solving._QUICK_HINTS, solving._SLOW_HINTS]
