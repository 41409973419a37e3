"""What players' processes use, and those that they leave behind. It is for a worker, whose children are all theirs."""

import ctypes
import os
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import psutil

MOST_PROCESSES: Final = 32
MOST_MEMORY: Final = 1024**3

_PR_SET_CHILD_SUBREAPER: Final = 36
_GONE: Final = (psutil.Error, OSError)


class Usage(NamedTuple):
    processes: int = 0
    memory: int = 0
    cpu_seconds: float = 0
    queued_seconds: float = 0
    """Spent waiting for a core. Only Linux tells."""


def adopt_orphans() -> None:
    """A process whose parent ends becomes this one's child, so not even a daemon gets out of sight."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def families(leaders: Collection[int]) -> dict[int | None, list[psutil.Process]]:
    """This process's descendants, by the leader whose session they or their ancestors are in. Strays are under None."""
    found: dict[int | None, list[psutil.Process]] = {leader: [] for leader in (None, *leaders)}
    leader_of: dict[int, int | None] = {}
    for process in psutil.Process().children(recursive=True):  # parents come first
        with suppress(*_GONE):
            session = os.getsid(process.pid)
            leader_of[process.pid] = session if session in leaders else leader_of.get(process.ppid())
            found[leader_of[process.pid]].append(process)
    return found


def kill_strays(leaders: Collection[int] = ()) -> None:
    while strays := families(leaders)[None]:
        for stray in strays:
            with suppress(psutil.AccessDenied, psutil.NoSuchProcess):
                stray.kill()
        if not psutil.wait_procs(strays, timeout=1)[0]:
            return


def usage(family: list[psutil.Process]) -> Usage:
    memory, cpu, queued = 0, 0.0, 0.0
    for process in family:
        with suppress(*_GONE):
            memory += process.memory_info().rss
            cpu += sum(process.cpu_times()[:4])
            for thread in Path(f"/proc/{process.pid}/task").glob("*/schedstat"):
                queued += int(thread.read_text().split()[1]) / 1e9
    return Usage(len(family), memory, cpu, queued)


def excess(used: Usage) -> str | None:
    if used.processes > MOST_PROCESSES:
        return f"had more than {MOST_PROCESSES} processes"
    return f"used more than {MOST_MEMORY // 1024**2} MiB of memory" if used.memory > MOST_MEMORY else None
