"""Spreads a series' games over the cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from parlour.agents.language_model import Endpoint
from parlour.agents.loading import BUILT_IN
from parlour.client import ParlourError
from parlour.series.plan import GameResult, Plan
from parlour.series.worker import Worker
from parlour.workers import die_with_parent

_QUICK_GAMES_IN_A_JOB: Final = 10

_worker: Worker


def on_all_cores(
    plan: Plan, endpoint: Endpoint, out: Path | None, numbers: Iterable[int], processes: int
) -> Generator[GameResult, None, None]:
    """In the order in which they end. Closing it ends the processes at once."""
    size = _QUICK_GAMES_IN_A_JOB if BUILT_IN.keys() >= {*plan.agents, plan.others} else 1
    jobs = iter(partial(lambda left: list(islice(left, size)), iter(numbers)), [])
    os.environ["PYTHONHASHSEED"] = "0"  # or an agent that loops over a set would play differently each time
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start, (plan, endpoint, out))
    running: set[Future[list[GameResult]]] = set()
    try:
        while running := running | {pool.submit(_play, job) for job in islice(jobs, 2 * processes - len(running))}:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (result for job in done for result in job.result())
    except BrokenProcessPool:
        raise ParlourError(
            "a process that was playing has died: an agent may have ended it, or used up the memory"
        ) from None
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        pool.shutdown(cancel_futures=True)


def _start(plan: Plan, endpoint: Endpoint, out: Path | None) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the command's to answer
    threading.Thread(target=die_with_parent, daemon=True).start()
    os.dup2(2, 1)  # what an agent prints must not end up among the results
    _worker = Worker(plan, endpoint, out)


def _play(numbers: list[int]) -> list[GameResult]:
    return [_worker.play(number) for number in numbers]
