"""Plays games at random, and keeps every step for the checks to look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Final

import msgspec

from parlour.core import Chance, Instant, Step
from parlour.core.prompts import Picks, Prompt, Seat, checked_picks, random_picks
from parlour.core.table_game import Sitter, TableGame, viewer_at

MOST_STEPS: Final = 10_000
_NAMES: Final = ("Ana", "Ben", "Cléo", "Dan", "Eve", "Fay", "Gus", "Hana")


class Broken(AssertionError):
    """A game does not keep the contract."""


@dataclass(frozen=True)
class Table:
    """What stays the same through one match."""

    game: TableGame[Any]
    options: object
    seats: tuple[Seat, ...]
    seed: int

    @classmethod
    def numbered(cls, game: TableGame[Any], options: object, seed: int, counts: range) -> "Table":
        """The smallest table is first, the largest second, and the sizes between them follow."""
        count = [counts[0], counts[-1], *counts[1:-1]][seed % max(len(counts), 2)]
        seats = tuple(f"{_NAMES[place % len(_NAMES)]} {place // len(_NAMES) or ''}".strip() for place in range(count))
        return cls(game, options, seats, seed)

    @property
    def places(self) -> list[int | None]:
        return [*range(len(self.seats)), None]

    def chance(self, twin: int = 0) -> Chance:
        return Chance(f"{self.seed} {twin}".encode())

    def who(self, place: int | None) -> str:
        return "the table screen" if place is None else self.seats[place]

    def broken(self, what: str) -> Broken:
        return Broken(f"{self.game.name}: {what} (seed {self.seed}, {len(self.seats)} seats)")

    def told(self, step: Step[Any, Any], place: int | None) -> list[Any]:
        return [event.fact for event in step.events if event.reaches(viewer_at(place))]


@dataclass(frozen=True)
class Move:
    """The deal if there is no state before it, the timer's end if there is no place, and otherwise an answer."""

    table: Table
    before: Any = None
    now: Instant = 0
    place: int | None = None
    picks: Picks | None = None

    def __str__(self) -> str:
        if self.before is None:
            return "the deal"
        return "the timer's end" if self.place is None else f"{self.table.who(self.place)}'s answer {self.picks}"

    def make(self, twin: int = 0) -> Step[Any, Any]:
        table, game, chance = self.table, self.table.game, self.table.chance(twin)
        if self.before is None:
            sitters = [Sitter(f"{place:024x}", seat) for place, seat in enumerate(table.seats)]
            return game.rules.setup(game.deal(sitters, table.options), self.now, chance)
        if self.place is None:
            return game.rules.expire(self.before, self.now, chance)
        question = game.question(self.before, self.place)
        assert question is not None
        move = game.answer(self.before, self.place, checked_picks(question.prompt, self.picks or {}))
        return game.rules.apply(self.before, viewer_at(self.place), move, self.now, chance)


def play(table: Table) -> Iterator[tuple[Move, Step[Any, Any]]]:
    """Random answers, the bot's, and now and then a timer that runs out."""
    game, random, move = table.game, Random(table.seed), Move(table)
    for _ in range(MOST_STEPS):
        step = made(move)
        yield move, step
        state, deadline = step.state, game.rules.deadline(step.state)
        if game.outcome(state):
            return
        asked = {place: one.prompt for place in range(len(table.seats)) if (one := game.question(state, place))}
        for prompt in asked.values():
            _check_prompt(table, prompt)
        if deadline is not None and (not asked or random.random() < 0.05):
            move = Move(table, state, max(move.now, deadline))
        elif asked:
            place = random.choice(list(asked))
            # The bot helps a game to end that chance alone would not.
            by_chance = random.random() < 0.5
            picks = random_picks(asked[place], random) if by_chance else game.bot_picks(state, place, random)
            move = Move(table, state, move.now, place, picks)
        else:
            raise table.broken(f"it is stuck after {move}: there is no outcome, no prompt and no timer")
    raise table.broken(f"it has not ended after {MOST_STEPS:,} steps")


def made(move: Move) -> Step[Any, Any]:
    """The step, once it is sure to be legal and to have left the old state as it was."""
    stored = msgspec.msgpack.encode(move.before)
    try:
        step = move.make()
    except Exception as error:
        raise move.table.broken(f"{move} raised {error!r}") from error
    if msgspec.msgpack.encode(move.before) != stored:
        raise move.table.broken(f"{move} changed the state that it was given: return a new one instead")
    return step


def _check_prompt(table: Table, prompt: Prompt) -> None:
    if len({choice.name for choice in prompt.choices}) < len(prompt.choices):
        raise table.broken(f"two choices of the prompt {prompt.kind!r} have the same name")
    for choice in prompt.choices:
        options = choice.options
        if not isinstance(options, list | tuple) or not all(isinstance(option, str) for option in options):
            raise table.broken(f"the options of {choice.name!r} must be a list of text, not {options!r}")
        if len(set(options)) < len(options):
            raise table.broken(f"the choice {choice.name!r} has an option twice: {options!r}")
        if not 0 <= choice.min <= min(choice.max, len(options)):
            raise table.broken(f"no answer fits {choice!r}")
