"""Finds the bot in a student's file."""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from parlour.client._errors import ParlourError
from parlour.client.capture._bot import Bot


def load_bot(path: Path) -> type[Bot]:
    """Runs a file as a new module, and returns its bot class. It can import the modules beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ParlourError(f"{path} can't be read: {error.strerror}") from None
    module = ModuleType(f"parlour_bot_{uuid4().hex}")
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
    return _bot_in(module)


def _bot_in(module: ModuleType) -> type[Bot]:
    found = {one for one in vars(module).values() if isinstance(one, type) and issubclass(one, Bot)} - {Bot}
    own = {bot for bot in found if bot.__module__ == module.__name__} or found
    bots = [bot for bot in own if not any(other is not bot and issubclass(other, bot) for other in own)]
    if not bots:
        raise ParlourError(f"{module.__file__} has no bot: write a subclass of parlour.client.capture.Bot")
    if len(bots) > 1:
        names = ", ".join(sorted(bot.__name__ for bot in bots))
        raise ParlourError(f"{module.__file__} has several bots ({names}): keep one in each file")
    if bots[0].act is Bot.act:
        raise ParlourError(f"{module.__file__}: {bots[0].__name__} has no method act(self, me, field)")
    return bots[0]
