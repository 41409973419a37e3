"""Finds a class in a file that a user has written."""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any
from uuid import uuid4

from parlour.client._errors import ParlourError


def run_file(path: Path) -> ModuleType:
    """As a new module. It can import the modules beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ParlourError(f"{path} can't be read: {error.strerror}") from None
    module = ModuleType(f"parlour_file_{uuid4().hex}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except SyntaxError as error:
        raise ParlourError(f"{error.filename or path}, line {error.lineno or 1}: syntax error: {error.msg}") from error
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ParlourError(f"{where}: {type(error).__name__}: {error}") from error
    return module


def subclasses_in(module: ModuleType, base: type) -> list[Any]:
    """Its own, if it has any, and without those that another of them builds on."""
    found = {one for one in vars(module).values() if isinstance(one, type) and issubclass(one, base)} - {base}
    own = {kind for kind in found if kind.__module__ == module.__name__} or found
    return [kind for kind in own if not any(other is not kind and issubclass(other, kind) for other in own)]
