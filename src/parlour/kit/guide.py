"""How a game is put to agents: in words, in numbers, and by its own bot."""

import json
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from parlour.core.prompts import Picks, Prompt
from parlour.kit.at_table import KitTableGame


class Guide:
    """As it stands, it suits a game that is known only by what a server says of it. It sees views and nothing else."""

    has_bot = False

    def __init__(self, name: str, description: str) -> None:
        self.name = name
        self.description = description

    def read(self, data: Any) -> Any:
        """A view of the game's own type, from JSON data."""
        return data

    def rules(self, view: Any) -> str:
        return self.description

    def text(self, view: Any) -> str:
        return outline(as_data(view))

    def features(self, view: Any) -> Sequence[float] | None:
        return None

    def bot(self, view: Any, prompt: Prompt, random: Random) -> Picks:
        raise NotImplementedError

    def bot_says(self, view: Any, random: Random) -> str:
        """In a debate."""
        return ""


class KitGuide(Guide):
    has_bot = True

    def __init__(self, table_game: KitTableGame) -> None:
        super().__init__(table_game.name, table_game.description)
        self._game, self._view_type = table_game.game, table_game.view_type

    def read(self, data: Any) -> Any:
        return msgspec.json.decode(msgspec.json.encode(data), type=self._view_type)

    def text(self, view: Any) -> str:
        return self._game.text(view) or super().text(view)

    def features(self, view: Any) -> Sequence[float] | None:
        return self._game.features(view)

    def bot(self, view: Any, prompt: Prompt, random: Random) -> Picks:
        return self._game.bot(view, prompt, random)


def as_data(value: object) -> Any:
    """Exactly as a client would get it."""
    return msgspec.json.decode(msgspec.json.encode(value))


def outline(data: Any) -> str:
    """JSON data as indented lines. Text is quoted, since players choose some of it.

    >>> print(outline({"turn": "Ana", "bid": None, "dice": [1, 4], "last": {"by": {"Ben": 2}}}))
    turn: "Ana"
    dice: [1, 4]
    last:
      by: {"Ben": 2}
    """
    return "\n".join(_lines(data, "")) if isinstance(data, Mapping) else quoted(data)


def quoted(data: Any) -> str:
    """On one line, whatever it holds."""
    text = json.dumps(data, ensure_ascii=False)
    return text.translate({0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"})


def _lines(fields: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in fields.items():
        label = f"{indent}{key if key.isidentifier() else quoted(key)}:"
        if isinstance(value, Mapping) and _has_parts(value.values()):
            yield from (label, *_lines(value, f"{indent}  "))
        elif isinstance(value, list) and _has_parts(value):
            yield from (label, *(f"{indent}  - {quoted(one)}" for one in value))
        elif value is not None:
            yield f"{label} {quoted(value)}"


def _has_parts(values: Any) -> bool:
    return any(isinstance(one, Mapping | list) for one in values)
