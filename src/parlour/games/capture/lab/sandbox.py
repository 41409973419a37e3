"""Where a team's commands run."""

import re
import shlex
import shutil
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Final, Protocol

from parlour.games.capture.lab import LabError
from parlour.games.capture.lab.players import Program
from parlour.games.capture.lab.process import ENVIRONMENT


class Sandbox(Protocol):
    def program(self, command: Sequence[str], folder: Path, *, building: bool = False) -> Program: ...


class Trusted:
    """No sandbox at all."""

    def program(self, command: Sequence[str], folder: Path, *, building: bool = False) -> Program:
        return Program(_with_our_python(command), folder)


class Bubblewrap:
    """Each process gets namespaces of its own, the system's programs, an empty /tmp, and its team's folder.

    Only a build may write to that folder: mates would otherwise talk through it.
    """

    def __init__(self) -> None:
        if not (bwrap := shutil.which("bwrap")):
            raise LabError(
                "the league runs students' code in bubblewrap, and bwrap is not installed. Install it, name another "
                "sandbox with --sandbox, or use --trust to run their code with all your rights"
            )
        self._bwrap = bwrap

    def program(self, command: Sequence[str], folder: Path, *, building: bool = False) -> Program:
        toolchains = [
            *("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
            *map(str, Path("/etc").glob("java*")),
            *(sys.base_prefix, sys.prefix),
        ]
        variables = ENVIRONMENT | {
            "PATH": "/usr/local/bin:/usr/local/go/bin:/usr/bin:/bin",
            "HOME": "/tmp",
            "LANG": "C.UTF-8",
        }
        recipe = [
            *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
            *("--die-with-parent", "--new-session"),
            *(word for name, value in variables.items() for word in ("--setenv", name, value)),
            *("--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev"),
            *("--size", str((1024 if building else 64) * 1024**2), "--tmpfs", "/tmp"),
            *(word for path in toolchains for word in ("--ro-bind-try", path, path)),
            *("--bind" if building else "--ro-bind", str(folder), "/team", "--chdir", "/team", "--remount-ro", "/"),
        ]
        limits = ["prlimit", "--nproc=512", f"--fsize={256 * 1024**2}", "--core=0", "--"]
        # With --clearenv, a player could still read the environment of bwrap itself, which is his process 1.
        return Program(["env", "-i", self._bwrap, *recipe, "--", *limits, *_with_our_python(command)], folder)


class Command:
    """The operator's own. `{team}` in it stands for the team's folder, and `{mode}` for rw in a build, or else ro."""

    def __init__(self, text: str) -> None:
        try:
            self._words = shlex.split(text)
        except ValueError as error:
            raise LabError(f"--sandbox is not a command: {error}") from None
        if not self._words:
            raise LabError("--sandbox is empty: use --trust to run without one")

    def program(self, command: Sequence[str], folder: Path, *, building: bool = False) -> Program:
        blanks = {"{team}": str(folder), "{mode}": "rw" if building else "ro"}
        words = [re.sub("{team}|{mode}", lambda blank: blanks[blank[0]], word) for word in self._words]
        return Program([*words, *command], folder)


_PROBE: Final = """
import os, socket, sys
if socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))) == 0:
    print("reach the network")
if os.access(".", os.W_OK):
    print("write to their team's folder")
if any(os.path.isdir(path) and os.listdir(path) for path in sys.argv[2:]):
    print("read other teams' files")
"""


def leaks(sandbox: Sandbox, folder: Path, private: Sequence[Path]) -> list[str]:
    """What a player in `folder` can do that he should not, found by trying it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probe = ["python3", "-c", _PROBE, str(listener.getsockname()[1]), *(str(path.resolve()) for path in private)]
        command = sandbox.program(probe, folder).command
        try:
            run = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
            )
        except OSError as error:
            raise LabError(f"the sandbox can't be run: {command[0]}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise LabError("the sandbox did not run python3 within two minutes") from None
    if run.returncode:
        raise LabError(f"the sandbox can't run python3: {run.stderr.strip() or f'status {run.returncode}'}")
    return run.stdout.splitlines()


def _with_our_python(command: Sequence[str]) -> list[str]:
    """It is sure to be there, and a version manager's shim can take longer to start than a game does to play."""
    return [sys.executable if command[0] in ("python", "python3") else command[0], *command[1:]]
