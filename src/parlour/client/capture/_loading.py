"""Finds the bot in a student's file."""

from pathlib import Path

from parlour.client._errors import ParlourError
from parlour.client._files import run_file, subclasses_in
from parlour.client.capture._bot import Bot


def load_bot(path: Path) -> type[Bot]:
    """Runs a file as a new module, and returns its bot class. It can import the modules beside it."""
    module = run_file(path)
    bots: list[type[Bot]] = subclasses_in(module, Bot)
    if not bots:
        raise ParlourError(f"{module.__file__} has no bot: write a subclass of parlour.client.capture.Bot")
    if len(bots) > 1:
        names = ", ".join(sorted(bot.__name__ for bot in bots))
        raise ParlourError(f"{module.__file__} has several bots ({names}): keep one in each file")
    if bots[0].act is Bot.act:
        raise ParlourError(f"{module.__file__}: {bots[0].__name__} has no method act(self, me, field)")
    return bots[0]
