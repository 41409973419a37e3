"""Finds the games that are installed, and those that `--game` names."""

import hashlib
import importlib.util
import inspect
import logging
import sys
import tomllib
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Final

from parlour.kit import Game
from parlour.kit.at_table import KitTableGame
from parlour.settings import CannotStart

logger = logging.getLogger(__name__)

GROUP: Final = "parlour.games"


class _Unusable(Exception):
    """The message is one line that tells the author why."""


def find_games(paths: Sequence[Path], taken: Collection[str]) -> list[KitTableGame]:
    """A game at a path takes the place of an installed one of its name.

    One that is broken raises `CannotStart` if it was asked for by its path. If it is only installed, it is left out.
    """
    # Those at a path come first, or an installed module of the same name would be imported in their place.
    named: dict[str, KitTableGame] = {}
    for path in paths:
        named |= games_at(path, {*taken, *named})
    installed: dict[str, KitTableGame] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        try:
            installed |= _games_of(point.load, {*taken, *installed})
        except _Unusable as error:
            logger.error("The installed game %s was left out: %s", point.name, error)
    return list((installed | named).values())


def games_at(path: Path, taken: Collection[str]) -> dict[str, KitTableGame]:
    try:
        return _games_at(path.absolute(), taken)
    except _Unusable as error:
        raise CannotStart(f"can't load the game at {path}: {error}") from error


def _games_at(path: Path, taken: Collection[str]) -> dict[str, KitTableGame]:
    if not path.exists():
        raise _Unusable("there is no such file or folder")
    if path.is_file() and path.suffix != ".py":
        raise _Unusable("give a .py file or a folder")
    return _games_of(lambda: list(_modules_at(path)), taken)


def _modules_at(path: Path) -> Iterator[object]:
    """A file, a package, a project that declares entry points, or else a folder of files."""
    if path.is_file():
        yield _import(path)
    elif (path / "__init__.py").is_file():
        yield _import(path / "__init__.py")
    elif declared := _entry_points_of(path / "pyproject.toml"):
        sys.path[:0] = [str(folder) for folder in (path / "src", path) if folder.is_dir()]
        yield from (EntryPoint(name, value, GROUP).load() for name, value in declared.items())
    else:
        files = sorted(path.glob("*.py"))
        yield from (_import(file) for file in files if not file.name.startswith(("test_", "conftest", "_", ".")))


def _entry_points_of(project: Path) -> dict[str, str]:
    declared = tomllib.loads(project.read_text("utf-8")) if project.is_file() else {}
    return dict(declared.get("project", {}).get("entry-points", {}).get(GROUP, {}))


def _import(file: Path) -> ModuleType:
    """Under a name of its own, so that a game called `random.py` hides nothing.

    It can import what lies beside it, which is searched last for the same reason.
    """
    beside = file.parent.parent if file.name == "__init__.py" else file.parent
    if str(beside) not in sys.path:
        sys.path.append(str(beside))
    name = f"parlour_game_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _games_of(load: Callable[[], object], taken: Collection[str]) -> dict[str, KitTableGame]:
    try:
        games = [KitTableGame(game) for game in _instances(load())]
    except (Exception, SystemExit) as error:
        raise _Unusable(_in_one_line(error)) from error
    if not games:
        raise _Unusable("it has no class that inherits from parlour.kit.Game")
    names = [game.name for game in games]
    if twice := [name for name in names if name in taken or names.count(name) > 1]:
        raise _Unusable(f"the name {twice[0]} is taken")
    return dict(zip(names, games, strict=True))


def _instances(found: object) -> Iterator[Game[object]]:
    if isinstance(found, list):
        yield from (game for one in found for game in _instances(one))
    elif isinstance(found, ModuleType):
        classes = [one for _, one in inspect.getmembers(found, partial(_is_game_of, found))]
        # One that others build on is no game of its own, unless it has a name.
        bases = {base for one in classes for base in one.__mro__[1:] if not hasattr(base, "name")}
        yield from (one() for one in dict.fromkeys(classes) if one not in bases)
    elif isinstance(found, type) and issubclass(found, Game):
        yield found()
    elif isinstance(found, Game):
        yield found


def _is_game_of(module: ModuleType, value: object) -> bool:
    """Written in this file or package, and not imported into it."""
    if not (isinstance(value, type) and issubclass(value, Game)):
        return False
    file = Path(inspect.getfile(value))
    return value.__module__ == module.__name__ or any(map(file.is_relative_to, getattr(module, "__path__", ())))


def _in_one_line(error: BaseException) -> str:
    """With the last line of the game's own code that led to it."""
    ours = (str(Path(__file__).parent), str(Path(inspect.__file__).parent / "importlib"), "<frozen")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {error}{place}".split())
