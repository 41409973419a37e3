"""Shares a worker fairly between callers."""

import asyncio
from collections.abc import Callable
from typing import Final, TypeVar
from weakref import WeakValueDictionary

from parlour.core import phrase
from parlour.web import Call, Problem

T = TypeVar("T")

MOST_WAITING: Final = 32
_GRACE_SECONDS: Final = 10  # the solver keeps its own time; this is for a worker that is starting, or stuck


class _Line:
    """One address's jobs for one worker. It lasts as long as one of them does."""

    def __init__(self) -> None:
        self.front = asyncio.Lock()
        self.length = 0


_lines: WeakValueDictionary[tuple[object, str], _Line] = WeakValueDictionary()


async def in_turn(call: Call, lane: str, job: Callable[..., T], *arguments: object, seconds: float) -> T:
    """`job(*arguments, seconds)`. An address has one job in the lane's queue; its others wait behind that one.

    So a flood fills only its own line, and costs anyone else the wait for one job.
    """
    workers = call.workers.lane(lane)
    line = _lines.setdefault((workers, call.address), _Line())
    if line.length >= MOST_WAITING:
        cause = phrase(
            "{most} {lane} are already being worked out for this address: try again", most=MOST_WAITING, lane=lane
        )
        raise Problem(503, cause, {"Retry-After": "1"})
    line.length += 1
    try:
        async with line.front:
            return await workers.run(job, *arguments, seconds, seconds=seconds + _GRACE_SECONDS)
    finally:
        line.length -= 1
