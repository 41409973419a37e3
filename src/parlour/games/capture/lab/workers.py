"""The processes that play games and run builds, one for each core. Players never outlive them, nor they the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

from parlour.games.capture.lab import LabError, watch


@contextmanager
def workers(count: int | None) -> Iterator[Executor]:
    if sys.platform == "win32":
        raise LabError("the lab needs Linux or macOS: on Windows, run it in WSL")
    context = multiprocessing.get_context("spawn")
    # Only this process has the writing end, so the pipe closes however it ends.
    lifeline, held = context.Pipe(duplex=False)
    with lifeline, held, ProcessPoolExecutor(count, context, _prepare, (lifeline,)) as pool:
        try:
            yield pool
        except BaseException as error:
            held.close()
            pool.shutdown(cancel_futures=True)
            if isinstance(error, BrokenExecutor):
                raise LabError("a worker was killed, perhaps for want of memory: run the command again") from None
            raise


def _prepare(lifeline: Connection) -> None:
    def stop(*_: object) -> None:
        watch.kill_strays()
        os._exit(1)

    def wait_for_the_command_to_end() -> None:
        lifeline.poll(None)
        os.kill(os.getpid(), signal.SIGTERM)

    watch.adopt_orphans()
    signal.signal(signal.SIGINT, lambda *_: None)  # players would inherit SIG_IGN
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    threading.Thread(target=wait_for_the_command_to_end, daemon=True).start()
