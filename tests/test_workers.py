import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from uuid import uuid4

import pytest

from parlour.workers import Workers, WorkersUnavailable

PATIENCE = 120


def with_workers(scenario, **limits):
    workers = Workers(processes=1, **limits)
    try:
        asyncio.run(scenario(workers))
    finally:
        workers.stop()


def test_one_low_priority_process_starts_with_the_first_job_and_outlives_errors():
    async def scenario(workers):
        assert set(multiprocessing.active_children()) <= others
        pid = await workers.run(os.getpid, seconds=PATIENCE)
        with pytest.raises(ValueError, match="wolf"):
            await workers.run(int, "wolf", seconds=PATIENCE)
        assert await workers.run(os.getpid, seconds=PATIENCE) == pid != os.getpid()
        assert await workers.run(os.nice, 0, seconds=PATIENCE) == min(os.nice(0) + 10, 19)

    others = set(multiprocessing.active_children())
    with_workers(scenario)


def test_a_job_that_overruns_or_dies_does_not_harm_the_next():
    async def scenario(workers):
        with pytest.raises(WorkersUnavailable, match=r"in 0\.1 s"):
            await workers.run(time.sleep, 1000, seconds=0.1)
        with pytest.raises(WorkersUnavailable, match="has stopped"):
            await workers.run(os._exit, 1, seconds=PATIENCE)
        assert await workers.run(abs, -3, seconds=PATIENCE) == 3

    with_workers(scenario)


def test_a_full_queue_refuses_and_stopping_ends_every_job():
    async def scenario(workers):
        jobs = [asyncio.create_task(workers.run(time.sleep, 1000, seconds=1000)) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(WorkersUnavailable, match="too much"):
            await workers.run(abs, 1, seconds=PATIENCE)
        workers.stop()
        assert {type(end) for end in await asyncio.gather(*jobs, return_exceptions=True)} == {WorkersUnavailable}

    with_workers(scenario, most_jobs=2)


def test_equal_calls_share_a_result_but_not_a_failure():
    async def scenario(workers):
        with pytest.raises(WorkersUnavailable):
            await workers.cached(uuid4, seconds=0)
        first, second = await asyncio.gather(*(workers.cached(uuid4, seconds=PATIENCE) for _ in range(2)))
        assert first == second == await workers.cached(uuid4, seconds=PATIENCE)
        assert first != await workers.run(uuid4, seconds=PATIENCE)

    with_workers(scenario, most_jobs=1)


def test_a_busy_worker_dies_with_a_parent_that_is_killed():
    job = "print('busy', flush=True)\nwhile True: pass"
    script = f"import asyncio, parlour.workers as w; asyncio.run(w.Workers().run(exec, {job!r}, seconds=1000))"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "busy\n"
        parent.send_signal(signal.SIGKILL)
        # The worker holds the same pipe, which so ends only when the worker has.
        assert parent.communicate(timeout=PATIENCE)[0] == ""
