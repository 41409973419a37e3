"""One process that runs somebody's code, and its three pipes. Nothing here waits for it to read or write."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Final, cast

ENVIRONMENT: Final = {
    "PYTHONHASHSEED": "0",  # or the order of a set would differ between two runs with one seed
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUTF8": "1",
}

_CHUNK: Final = 64 * 1024


class Excerpt:
    """The beginning and the end of any amount of output."""

    def __init__(self, size: int) -> None:
        self._half = size // 2
        self._kept = bytearray()
        self._skipped = 0

    def add(self, output: bytes) -> None:
        self._kept += output
        if (excess := len(self._kept) - 2 * self._half) > 0:
            del self._kept[self._half : self._half + excess]
            self._skipped += excess

    def take(self) -> str:
        if self._skipped:
            self._kept[self._half : self._half] = f"\n[{self._skipped:,} bytes left out]\n".encode()
        text = self._kept.decode(errors="replace")
        self._kept, self._skipped = bytearray(), 0
        return text


class Process:
    """It leads a session of its own, so that it can be killed with all that it has started."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | ENVIRONMENT,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            bufsize=0,
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self._pipes = cast(list[IO[bytes]], [self._popen.stdin, self._popen.stdout, self._popen.stderr])
        self.stdin, self.stdout, self.stderr = (pipe.fileno() for pipe in self._pipes)
        for descriptor in (self.stdin, self.stdout, self.stderr):
            os.set_blocking(descriptor, False)

    def write(self, data: bytes) -> bytes:
        """Returns what the pipe had no room for."""
        try:
            return data[os.write(self.stdin, data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            return b""

    def read(self, descriptor: int) -> bytes | None:
        """None if there is nothing yet, and empty once the pipe is closed."""
        try:
            return os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return None

    def close_input(self) -> None:
        self._pipes[0].close()

    def status(self, seconds: float = 0) -> int | None:
        """None unless it ends within this time."""
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)
        return self._popen.returncode

    def kill(self) -> bytes:
        """Returns what was left unread of its standard error."""
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a group of zombies
            os.killpg(self.pid, signal.SIGKILL)
        self._popen.wait()
        last_words = self.read(self.stderr) or b""
        for pipe in self._pipes:
            pipe.close()
        return last_words


def describe(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
