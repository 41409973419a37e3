"""Twin games, which differ only in what a seat may not know, must look the same to that seat."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import is_dataclass
from dataclasses import replace as replace_in_dataclass
from random import Random
from typing import Any, Final, TypeAlias

import msgspec
from msgspec.structs import replace

from parlour.core import Step
from parlour.core.prompts import Seat, random_picks
from parlour.kit.session import Session
from parlour.testing.playing import Move, Table

Disguise: TypeAlias = Callable[[Any, Seat | None, Random], Any]
"""Gets a state and a seat, and returns a state that differs only in what this seat may not know."""

_TWINS_OF_A_DEAL: Final = 30
_TWINS_OF_A_MOVE: Final = 3


class FieldDisguise:
    """Gives the secret fields of a state values that they had in other games."""

    def __init__(self, names: Iterable[str], seen: Sequence[tuple[Table, Any]]) -> None:
        self._seats = {seat for table, _ in seen for seat in table.seats}
        self._donors: dict[str, dict[object, list[object]]] = {name: {} for name in names}
        for name, donors in self._donors.items():
            for table, state in seen:
                if not hasattr(own := own_state(state), name):
                    raise table.broken(f"the state has no field {name!r} to keep secret")
                value = getattr(own, name)
                for one in value.values() if self._is_by_seat(value) else [value]:
                    donors.setdefault(_shape(one), []).append(one)

    def __call__(self, state: Any, seat: Seat | None, random: Random) -> Any:
        changes: dict[str, Any] = {}
        for name, donors in self._donors.items():
            if self._is_by_seat(value := getattr(state, name)):
                changes[name] = {
                    owner: one if owner == seat else random.choice(donors[_shape(one)]) for owner, one in value.items()
                }
            else:
                changes[name] = random.choice(donors[_shape(value)])
        return replace_in_dataclass(state, **changes) if is_dataclass(state) else replace(state, **changes)  # type: ignore[type-var]

    def _is_by_seat(self, value: object) -> bool:
        return isinstance(value, Mapping) and value.keys() <= self._seats


def _shape(value: object) -> object:
    """How many dice or cards there are is usually public, and so is whether there is a value yet."""
    return type(value), len(value) if isinstance(value, Sized) and not isinstance(value, str) else None


def own_state(state: Any) -> Any:
    return state.own if isinstance(state, Session) else state


def disguised(table: Table, state: Any, place: int | None, disguise: Disguise, random: Random) -> Any:
    own = disguise(own_state(state), None if place is None else table.seats[place], random)
    return replace(state, own=own) if isinstance(state, Session) else own


def check_views(table: Table, state: Any, disguise: Disguise, random: Random) -> int:
    """Returns how many of the twins differed from the state at all."""
    differing = 0
    for place in table.places:
        twin = disguised(table, state, place, disguise, random)
        differing += twin != state
        ours, theirs = _sight(table, state, place), _sight(table, twin, place)
        if ours != theirs:
            hint = "if this seat may know it, give `secrets` a function that keeps it"
            raise table.broken(f"{table.who(place)} is shown a secret: {ours} would have been {theirs}; {hint}")
    return differing


def check_events(move: Move, step: Step[Any, Any], disguise: Disguise | None, random: Random) -> None:
    """Whatever a seat's view hides after a move, the events that reach it must hide too."""
    table = move.table
    for place in table.places:
        told_by_sight: dict[str, list[Any]] = {}
        for twin in (step, *_twins(move, place, disguise, random)):
            told = [fact for fact in table.told(twin, place) if fact is not None]
            if (other := told_by_sight.setdefault(_sight(table, twin.state, place), told)) != told:
                hint = "show it in the view too, if it is no secret"
                raise table.broken(
                    f"{table.who(place)} is told {told!r} or {other!r} by {move}, yet sees the same: {hint}"
                )


def _twins(move: Move, place: int | None, disguise: Disguise | None, random: Random) -> Iterator[Step[Any, Any]]:
    """The same move with other luck, with other secrets, and with another answer if it is not this seat's own."""
    table = move.table
    yield from (move.make(twin + 1) for twin in range(_TWINS_OF_A_DEAL if move.before is None else _TWINS_OF_A_MOVE))
    if move.before is None or move.place is None or not (question := table.game.question(move.before, move.place)):
        return
    if move.place != place:
        yield replace_in_dataclass(move, picks=random_picks(question.prompt, random)).make()
    if disguise:
        other = disguised(table, move.before, place, disguise, random)
        if table.game.question(other, move.place) == question:
            yield replace_in_dataclass(move, before=other).make()


def _sight(table: Table, state: Any, place: int | None) -> str:
    game = table.game
    question = None if place is None else game.question(state, place)
    sight = game.shown(state, place), question and question.prompt, game.channels(state, place)
    return msgspec.json.encode(sight).decode()
