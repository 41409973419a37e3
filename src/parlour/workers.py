"""Runs slow, pure functions in other processes, where they can't hold up a move and can be stopped."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Final, TypeVar

from parlour.core import phrase

T = TypeVar("T")

_NICENESS: Final = 10
_MOST_REMEMBERED: Final = 512


class WorkersUnavailable(Exception):
    """The job has no result, and may have one if it is asked for again. The message names the cause."""


class Workers:
    """A job is a module's function and its arguments. They, the result and any exception must be picklable."""

    def __init__(self, *, processes: int = 2, most_jobs: int = 16) -> None:
        self._all = [_Worker() for _ in range(processes)]
        # Last in, first out, so that a second process is started only when the first is busy.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)
        self._room = most_jobs
        self._preparing: asyncio.Task[bool] | None = None
        self._remembered: OrderedDict[Hashable, asyncio.Task[Any]] = OrderedDict()
        self._lanes: dict[str, Workers] = {}
        self.one_at_a_time = asyncio.Lock()
        """For callers whose jobs' arguments are themselves costly to gather."""

    def lane(self, name: str) -> "Workers":
        """A process and a queue for one kind of job, which no other kind can then hold up."""
        if name not in self._lanes:
            self._lanes[name] = Workers(processes=1, most_jobs=32)
            self._lanes[name]._all[0].is_retired = self._all[0].is_retired
        return self._lanes[name]

    def prepare(self, function: Callable[..., object]) -> None:
        """Start a process and load the function's module in it, so that a job which is soon to come needn't wait."""
        if self._preparing is None:
            self._preparing = asyncio.create_task(self.run(callable, function, seconds=30))
            self._preparing.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """The function's result, within `seconds` of its turn. Raises what it raises, or `WorkersUnavailable`."""
        if not self._room:
            raise WorkersUnavailable("the server has too much to work out")
        self._room -= 1
        try:
            worker = await self._idle.get()
            try:
                return await worker.run(function, arguments, seconds)
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._room += 1

    async def cached(self, function: Callable[..., T], *arguments: Hashable, seconds: float) -> T:
        """As `run`, but equal calls share one job and its result, which they must not change. No failure is kept."""
        key = (function, arguments)

        def forget_failure(job: asyncio.Task[T]) -> None:
            if job.cancelled() or job.exception():
                self._remembered.pop(key, None)

        if key not in self._remembered:
            self._remembered[key] = asyncio.create_task(self.run(function, *arguments, seconds=seconds))
            self._remembered[key].add_done_callback(forget_failure)
        self._remembered.move_to_end(key)
        result: T = await asyncio.shield(self._remembered[key])
        while len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.popitem(last=False)
        return result

    def stop(self) -> None:
        """End every process now, whatever it is doing, and start no more."""
        for lane in self._lanes.values():
            lane.stop()
        for worker in self._all:
            worker.is_retired = True
            worker.kill()


class _Worker:
    """One process, which starts with its first job, and again after it has died."""

    def __init__(self) -> None:
        self.is_retired = False
        self._child: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    async def run(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        if self.is_retired:
            raise WorkersUnavailable("the server is stopping")
        try:
            async with asyncio.timeout(seconds):
                error, result = await asyncio.to_thread(_exchange, self._pipe(), (function, arguments))
        except TimeoutError:
            self.kill()
            raise WorkersUnavailable(
                phrase("the server could not work that out in {seconds:g} s", seconds=seconds)
            ) from None
        except (EOFError, OSError):
            self.kill()
            raise WorkersUnavailable("the process that was working that out has stopped") from None
        except BaseException:
            self.kill()  # or the next job would get this one's answer
            raise
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def kill(self) -> None:
        """A thread that waits on the pipe then finds it closed, and ends."""
        if self._child:
            self._child[0].kill()
            self._child = None

    def _pipe(self) -> Connection:
        if not (self._child and self._child[0].is_alive()):
            # Not forked: a copy of the server would hold its port, its database and its threads' locks.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=(theirs,), name="parlour-worker", daemon=True)
                process.start()
            self._child = process, ours
        return self._child[1]


def _exchange(pipe: Connection, job: object) -> Any:
    pipe.send(job)
    return pipe.recv()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the server's to answer
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer: tuple[Exception | None, object] = None, function(*arguments)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = error, None
            pipe.send(answer)


def die_with_parent() -> None:
    """Even in the middle of a job, and even if the parent was killed outright."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
