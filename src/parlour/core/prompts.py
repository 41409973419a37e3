"""What a seat is asked, where it may talk, and who won. These are the same for every game that takes seats."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final, TypeAlias

from msgspec import Struct

from parlour.core.phrase import phrase

LONGEST_MESSAGE: Final = 500

Seat: TypeAlias = str
"""A player's name. No two at a table have the same one, and none changes during a game."""

Picks: TypeAlias = Mapping[str, Sequence[str]]
"""An answer to a prompt: the options that were picked, by the name of their choice."""


class Choice(Struct, frozen=True):
    """Pick from `min` to `max` different options."""

    name: str
    options: Sequence[str]
    min: int = 1
    max: int = 1


class Prompt(Struct, frozen=True):
    """What one seat may do now. Every answer that keeps to the options and counts of its choices must be legal.

    >>> Prompt("vote", [Choice("against", ["Ana", "Ben"], min=0)]).choices[0].max
    1
    """

    kind: str
    choices: Sequence[Choice] = ()


class Outcome(Struct, frozen=True):
    """How a game ended. In a draw, `winners` has several seats or none.

    With `sides` a table counts each player's wins by side, and a series of matches does so by side and by role.
    """

    winners: Sequence[Seat]
    scores: Mapping[Seat, float] | None = None
    sides: Mapping[Seat, str] | None = None
    roles: Mapping[Seat, str] | None = None


class Channel(Struct, frozen=True, rename="camel"):
    """A place to talk. A message is heard by those who have a channel of this name when it is said."""

    name: str
    can_say: bool = True


class BadPicks(ValueError):
    """Picks that don't fit their prompt."""


def checked_picks(prompt: Prompt, picks: Picks) -> dict[str, tuple[str, ...]]:
    """The picks, with an entry for every choice. Raises `BadPicks`."""
    if unknown := picks.keys() - {choice.name for choice in prompt.choices}:
        raise BadPicks(phrase("the prompt has no choice called {name!r}", name=min(unknown)[:60]))
    return {choice.name: _checked(choice, picks.get(choice.name, ())) for choice in prompt.choices}


def _checked(choice: Choice, picked: Sequence[str]) -> tuple[str, ...]:
    name = choice.name
    if isinstance(picked, str):
        raise BadPicks(phrase("the picks for {name!r} must be a list", name=name))
    if not choice.min <= len(picked) <= choice.max:
        cause = phrase(
            "{name!r} takes from {least} to {most} picks, not {count}",
            name=name,
            least=choice.min,
            most=choice.max,
            count=len(picked),
        )
        raise BadPicks(cause)
    if len(set(picked)) < len(picked):
        raise BadPicks(phrase("an option of {name!r} is picked twice", name=name))
    if wrong := set(picked).difference(choice.options):
        raise BadPicks(phrase("{option!r} is not an option of {name!r}", option=str(wrong.pop())[:60], name=name))
    return tuple(picked)


def random_picks(prompt: Prompt, random: Random) -> Picks:
    """Any answer that fits the prompt."""
    return {
        choice.name: random.sample(choice.options, random.randint(choice.min, min(choice.max, len(choice.options))))
        for choice in prompt.choices
    }
