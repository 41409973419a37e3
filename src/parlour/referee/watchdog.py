"""Interrupts a rule that does not return, since every other match waits for the writer's thread."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, TypeVar, TypeVarTuple

from parlour.core.threads import raise_in

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Checks are counted and not seconds, so a process that was frozen or asleep does not blame the rule that was running.
_CHECK_SECONDS: Final = 1
_MOST_CHECKS: Final = 3


class RuleTooSlow(Exception):
    """A game's code held up the writer for too long."""


@dataclass(slots=True)
class _Call:
    thread: int
    checks: int = 0


class Watchdog:
    def __init__(self) -> None:
        self._call: _Call | None = None
        self._lock = threading.Lock()  # so that an interruption never lands after the call has returned

    def call(self, rule: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Only for pure functions, which leave nothing half done wherever they are interrupted."""
        try:
            self._call = _Call(threading.get_ident())
            return rule(*arguments)
        finally:
            with self._lock:
                self._call = None

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            with self._lock:
                if call := self._call:
                    call.checks += 1
                    if call.checks >= _MOST_CHECKS:
                        raise_in(call.thread, RuleTooSlow)
