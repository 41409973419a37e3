"""A bot, and how it is asked for a move without its faults ending the match."""

import asyncio
import inspect
import logging
import traceback
from collections.abc import Awaitable, Callable
from random import Random
from typing import NamedTuple, TypeAlias

from parlour.client.capture._shapes import Field, Move, Player

Observer: TypeAlias = Callable[[], Awaitable[tuple[Player, ...]]]

UNTIMED_ROUND_SECONDS = 5
"""How long an async bot is waited for where no clock ends the round."""

_MOST_SHOWN = 10
_log = logging.getLogger("parlour.client")


class Bot:
    """Subclass it and write `act`. Each player has an instance of his own, made anew for each match."""

    random: Random
    """This player's source of chance, which a simulation seeds. It can be used in `__init__` already."""

    _observer: Observer

    def act(self, me: Player, field: Field) -> Move | Awaitable[Move | None] | None:
        """Called once a round. It may be `async`, and is then cancelled when its round is over."""
        raise NotImplementedError

    async def observe(self) -> tuple[Player, ...]:
        """Spends this round's action to see what everyone has entered. It is empty if the player can't observe."""
        return await self._observer()


class Fault(NamedTuple):
    key: str
    """The same for the same mistake, whichever player makes it in whichever round."""
    text: str


class FaultLog:
    """Shows each mistake once: twenty players would repeat it a hundred times a match."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def note(self, fault: Fault) -> None:
        if fault.key in self._seen or len(self._seen) > _MOST_SHOWN:
            return
        self._seen.add(fault.key)
        _log.warning(fault.text if len(self._seen) <= _MOST_SHOWN else "Further faults are not shown.")


class Seat:
    """One player's bot for one match."""

    def __init__(self, bot: type[Bot] | Bot, number: int, random: Random, note: Callable[[Fault], None]) -> None:
        self.number = number
        self._random, self._note = random, note
        self._class = type(bot) if isinstance(bot, Bot) else bot
        self._bot = bot if isinstance(bot, Bot) else None

    async def decide(self, field: Field, observer: Observer) -> Move | None:
        try:
            bot = self._bot = self._bot or self._new_bot()
            bot._observer = observer
            move = bot.act(field.players[self.number], field)
            if inspect.isawaitable(move):
                move = await move
        except asyncio.CancelledError:
            self.lose(field, "it was still thinking when the round ended")
            raise
        except (Exception, SystemExit) as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
            lines = [*traceback.format_list(frames), *traceback.format_exception_only(error)]
            where = [(frame.filename, frame.lineno) for frame in frames]
            text = "it raised.\nTraceback (most recent call last):\n" + "".join(lines).rstrip()
            self.lose(field, text, key=f"{type(error)} {where}")
            return None
        if move is None or (isinstance(move, Move) and isinstance(move.target, str | None)):
            return move
        self.lose(field, f"act() must return a Move, such as Move.catch(), and not {move!r}", key="no move")
        return None

    def lose(self, field: Field, why: str, *, key: str | None = None) -> None:
        name = self._class.__name__
        text = f"{name} lost an action in round {field.round} (repeats are not shown): {why}"
        self._note(Fault(f"{name} {key or why}", text))

    def _new_bot(self) -> Bot:
        # In two steps, so that a bot's own __init__ has `random`, and takes no arguments to pass on.
        bot = object.__new__(self._class)
        bot.random = self._random
        self._class.__init__(bot)
        return bot
