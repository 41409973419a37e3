"""The teams of a league. Each plays from a copy of its files, so the hash is of what played, whatever happens next."""

import hashlib
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from parlour.games.capture.lab import LabError
from parlour.games.capture.lab.teams import HOUSE, INTERPRETERS, Team, house_team, read_team

_LEFT_OUT: Final = frozenset({".git", "__pycache__"})
_MOST_BYTES: Final = 256 * 1024**2


@dataclass(eq=False)
class Entry:
    name: str
    hash: str = ""
    team: Team | None = None
    problem: str | None = None
    """Why it can't play."""


def submissions(folder: Path, out: Path) -> tuple[dict[str, Path], list[Path]]:
    """By name, and the files that are no teams."""
    visible = [path for path in sorted(folder.iterdir()) if path.name[0] != "." and path.name not in _LEFT_OUT]
    visible = [path for path in visible if not out.resolve().is_relative_to(path.resolve())]
    names = {path: path.name if path.is_dir() else path.stem for path in visible if _may_be_a_team(path)}
    counts = Counter(names.values())
    teams = {
        os.fsencode(path.name if counts[name] > 1 else name).decode(errors="backslashreplace"): path
        for path, name in names.items()
    }
    return teams, [path for path in visible if path not in names]


def enter(teams: dict[str, Path], house: Sequence[str], scratch: Path) -> list[Entry]:
    entries = [_enter(name, path, scratch / str(number)) for number, (name, path) in enumerate(teams.items())]
    for name in house:
        if f"house {name}" in teams:
            raise LabError(f"a team is called 'house {name}', which is the house team's name: rename it")
        entries.append(Entry(f"house {name}", _hash(HOUSE), house_team(name)))
    return entries


def _may_be_a_team(path: Path) -> bool:
    return path.is_dir() or path.suffix in INTERPRETERS


def _enter(name: str, source: Path, copy: Path) -> Entry:
    entry = Entry(name)
    try:
        _copy(source, copy)
        entry.hash = _hash(copy)
        entry.team = read_team(copy if source.is_dir() else copy / source.name, name)
    except LabError as error:
        entry.problem = str(error)
    except OSError as error:
        entry.problem = f"its files can't be read: {error.strerror}"
    return entry


def _copy(source: Path, copy: Path) -> None:
    root, files = (source, list(_files(source))) if source.is_dir() else (source.parent, [source])
    if sum(file.lstat().st_size for file in files) > _MOST_BYTES:
        raise LabError(f"its files take more than {_MOST_BYTES // 1024**2} MiB")
    copy.mkdir()
    for file in files:
        target = copy / file.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target, follow_symlinks=file == source)


def _files(folder: Path) -> Iterator[Path]:
    """Its files and links, in a fixed order. A link out of it could lead to another team, and is left out."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(set(folders) - _LEFT_OUT)
        for path in (Path(parent, name) for name in sorted({*folders, *files} - _LEFT_OUT)):
            if not path.is_symlink():
                yield from [path] if path.is_file() else []
            elif Path(os.path.realpath(path)).is_relative_to(folder.resolve()) and not path.readlink().is_absolute():
                yield path


def _hash(folder: Path) -> str:
    """SHA-256 over each file's name, its content, and whether it can be run."""
    total = hashlib.sha256()
    for file in _files(folder):
        kind = b"link" if file.is_symlink() else b"program" if file.stat().st_mode & 0o100 else b"file"
        content = bytes(file.readlink()) if file.is_symlink() else file.read_bytes()
        total.update(b"\0".join([bytes(file.relative_to(folder)), kind, hashlib.sha256(content).digest()]))
    return total.hexdigest()
