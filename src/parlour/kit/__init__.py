"""All that a game's author imports. Only the names listed here are public; docs/kit.md describes them."""

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.core.prompts import BadPicks, Channel, Choice, Outcome, Picks, Prompt, Seat
from parlour.kit.game import BadOptions, Context, Game
from parlour.kit.local import LocalMatch

__all__ = [
    "BadOptions",
    "BadPicks",
    "Channel",
    "Choice",
    "Context",
    "Game",
    "LocalMatch",
    "Meta",
    "Outcome",
    "Picks",
    "Prompt",
    "Seat",
    "Struct",
    "replace",
]
