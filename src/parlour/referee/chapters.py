"""The chapters that were read last. A table's talk is one, and every phone reads it again at every message."""

from collections import OrderedDict
from typing import Any, Final

from parlour.core import Event
from parlour.referee.match import Match

_MOST_EVENTS: Final = 50_000
_OVERHEAD: Final = 50
"""What an entry counts for by itself, in events."""


class Chapters:
    """The log only grows, so what is known of a match's version stays true."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[bytes, int], tuple[int, list[Event[Any]]]] = OrderedDict()
        self._room = _MOST_EVENTS

    def recall(self, match: Match[Any], number: int) -> list[Event[Any]] | None:
        version, events = self._known.get(_key(match, number), (0, []))
        if version > match.version or (steps := match.steps_after(version)) is None:
            return None
        if steps:
            events = [*events, *(event for _, step in steps if step.chapter == number for event in step.events)]
            self.keep(match, number, events)
        return events

    def keep(self, match: Match[Any], number: int, events: list[Event[Any]]) -> None:
        if earlier := self._known.pop(_key(match, number), None):
            self._room += len(earlier[1]) + _OVERHEAD
        self._known[_key(match, number)] = (match.version, events)
        self._room -= len(events) + _OVERHEAD
        while self._room < 0:
            self._room += len(self._known.popitem(last=False)[1][1]) + _OVERHEAD


def _key(match: Match[Any], number: int) -> tuple[bytes, int]:
    """By its seed, since a later table can get the code of one that has been deleted."""
    return match.chance.seed, number
