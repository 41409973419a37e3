"""Pieces of pages that are drawn once. Forty phones fetch their page at every ballot, and little of it has changed."""

from collections.abc import Callable, Hashable, Iterable
from typing import Final

from markupsafe import Markup

_MOST_CHARACTERS: Final = 8_000_000
_OVERHEAD: Final = 300
"""What a key is taken to cost."""


class Fragments:
    """For the templates of one language. When it is full, the half that has not been used since it last was goes."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, str] = {}
        self._older: dict[Hashable, str] = {}
        self._room = _MOST_CHARACTERS

    def once(self, *key: Hashable, caller: Callable[[], str]) -> str:
        """`{% call once("name", …) %}`. The key must have all that the block reads, or one viewer may get another's."""
        return self._recent.get(key) or self._draw(key, caller)

    def each(self, macro: Callable[..., str], items: Iterable[Hashable]) -> Markup:
        """A macro's result for each item. It must be imported without context."""
        recent = self._recent
        return Markup("".join([recent.get((macro, one)) or self._draw((macro, one), macro, one) for one in items]))

    def _draw(self, key: Hashable, draw: Callable[..., str], *arguments: object) -> str:
        html = self._older.get(key) or draw(*arguments)
        if self._room < 0:
            self._older, self._recent, self._room = self._recent, {}, _MOST_CHARACTERS
        self._recent[key] = html
        self._room -= len(html) + _OVERHEAD
        return html
