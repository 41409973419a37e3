"""The matches that were used last, as they were committed."""

from collections import OrderedDict
from typing import Any

from parlour.referee.match import Match

# Counted in bytes of MessagePack; as Python objects a state takes up to ten times that.
_BUDGET = 8 * 2**20
_OVERHEAD = 1024


class Memory:
    """Changed on the event loop only. The writer's thread may `peek`."""

    def __init__(self, budget: int = _BUDGET) -> None:
        self._matches: OrderedDict[str, Match[Any]] = OrderedDict()
        self._room = self._budget = budget

    def peek(self, match_id: str) -> Match[Any] | None:
        return self._matches.get(match_id)

    def recall(self, match_id: str) -> Match[Any] | None:
        match = self._matches.get(match_id)
        if match is not None:
            self._matches.move_to_end(match_id)
        return match

    def keep(self, match: Match[Any]) -> None:
        self.forget(match.id)
        self._matches[match.id] = match
        self._room -= _weight(match)
        while self._room < 0:
            self.forget(next(iter(self._matches)))

    def clear(self) -> None:
        self._matches.clear()
        self._room = self._budget

    def forget(self, match_id: str) -> None:
        if (match := self._matches.pop(match_id, None)) is not None:
            self._room += _weight(match)


def _weight(match: Match[Any]) -> int:
    return match.size + _OVERHEAD
