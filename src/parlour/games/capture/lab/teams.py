"""A team's files: how they are run, and how they are built."""

import select
import time
import tomllib
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from parlour.games.capture.lab import LabError, watch
from parlour.games.capture.lab.players import Program
from parlour.games.capture.lab.process import Excerpt, Process, describe

HOUSE_TEAMS: Final = ("silent", "leader", "elected")
HOUSE: Final = Path(__file__).parent / "house-teams"
INTERPRETERS: Final = {".py": "python3", ".js": "node"}

_BUILD_SECONDS: Final = 300
_BUILD_MEMORY: Final = 4 * 1024**3
_BUILD_LOG_BYTES: Final = 8192

_Command = Annotated[list[Annotated[str, Meta(pattern=r"^[^\x00]*$")]], Meta(min_length=1)]


class _TeamFile(Struct, forbid_unknown_fields=True):
    command: _Command
    build: _Command | None = None


class Team(Struct, frozen=True):
    name: str
    folder: Path
    command: list[str]
    build: list[str] | None = None


def find_team(name: str) -> Team:
    """A house team's name comes first, so a folder of that name is ./leader."""
    if name in HOUSE_TEAMS:
        return house_team(name)
    if not Path(name).exists():
        raise LabError(f"{name!r} is not a file, a folder or a house team ({', '.join(HOUSE_TEAMS)})")
    try:
        return read_team(Path(name), name)
    except LabError as error:
        raise LabError(f"{name}: {error}") from None


def house_team(name: str) -> Team:
    return Team(name, HOUSE, ["python3", "-S", f"{name}.py"])  # with no site-packages to find, it starts sooner


def starter_files(language: str) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (HOUSE.parent / "starters" / language).iterdir() if file.is_file()}


def house_files(name: str) -> dict[str, bytes]:
    files = {file: (HOUSE / file).read_bytes() for file in (f"{name}.py", "tactics.py", "loop.py")}
    return files | {"team.toml": f'command = ["python3", "{name}.py"]\n'.encode()}


def read_team(path: Path, name: str) -> Team:
    if path.is_file() and path.suffix in INTERPRETERS:
        return Team(
            name,
            path.parent.resolve(),
            [INTERPRETERS[path.suffix], f"./{path.name}" if path.name[0] == "-" else path.name],
        )
    if not (path / "team.toml").is_file():
        raise LabError("a team is one .py or .js file, or a folder with a team.toml")
    try:
        settings = msgspec.convert(tomllib.loads((path / "team.toml").read_text("utf-8-sig")), _TeamFile)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise LabError(f'team.toml should read like command = ["java", "Player"]: {error}') from None
    return Team(name, path.resolve(), settings.command, settings.build)


def build(program: Program) -> str | None:
    """Why it failed, with what it printed, or None. It is for a worker."""
    try:
        process = Process(*program)
    except OSError as error:
        return f"the build could not run {program.command[0]}: {error.strerror}"
    process.close_input()
    log = Excerpt(_BUILD_LOG_BYTES)
    failure = _follow(process, log)
    log.add(process.kill())
    watch.kill_strays()
    return failure and f"the build {failure}\n{log.take()}"


def _follow(process: Process, log: Excerpt) -> str | None:
    pipes, started = [process.stdout, process.stderr], time.monotonic()
    for second in range(1, _BUILD_SECONDS + 1):
        while time.monotonic() < started + second:
            status = process.status(0 if pipes else 0.05)
            for pipe in select.select(pipes, [], [], 0.05 if pipes and status is None else 0)[0]:
                log.add(output := process.read(pipe) or b"")
                if not output:
                    pipes.remove(pipe)
            if status is not None:
                return describe(status) if status else None
        if watch.usage(watch.families([process.pid])[process.pid]).memory > _BUILD_MEMORY:
            return f"used more than {_BUILD_MEMORY // 1024**3} GiB of memory"
    return f"took more than {_BUILD_SECONDS} s"
