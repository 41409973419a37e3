"""What a table needs of a game that takes seats. The kit makes one of any `kit.Game`; Werewolves has its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Final, Generic, Literal, NamedTuple

from msgspec import Struct

from parlour.core.events import SPECTATOR, Viewer
from parlour.core.instant import Instant
from parlour.core.prompts import Channel, Outcome, Picks, Prompt, Seat
from parlour.core.rules import MatchRules, State

HOST: Final[Viewer] = "host"
"""Runs the table and its clock, and knows no more than the table screen."""

EXTENSION_MS: Final = 30_000


def viewer_at(place: int | None) -> Viewer:
    """None is the table screen."""
    return SPECTATOR if place is None else f"seat-{place}"


def seat_of(viewer: Viewer) -> int | None:
    return int(viewer.removeprefix("seat-")) if viewer.startswith("seat-") else None


def only(places: Iterable[int]) -> tuple[Viewer, ...]:
    return tuple(map(viewer_at, places))


class Sitter(Struct, frozen=True):
    """One of those who are dealt in."""

    id: str
    name: Seat
    is_bot: bool = False


class HandOver(Struct, frozen=True, tag="hand-over"):
    seat: int
    to_bot: bool = False


class Clock(Struct, frozen=True, tag="clock"):
    change: Literal["pause", "resume", "extend", "skip"]


class Cancel(Struct, frozen=True, tag="cancel"):
    pass


class Question(NamedTuple):
    id: str
    """New for each question that this seat gets. It tells nothing of other seats' moves."""
    prompt: Prompt


class Timing(NamedTuple):
    """What everyone knows of the clock."""

    step: int = 0
    ends_at: Instant | None = None
    paused_at: Instant | None = None


class TableGame(ABC, Generic[State]):
    """A seat is known here by its place at the table, from 0, and the table screen by None.

    Beside what `answer` makes, the rules take `HandOver`, `Clock` and `Cancel` from the host.
    """

    rules: MatchRules[Any, State, Any, Any, Any]
    title: str
    description: str
    """How it is played, in English."""
    min_seats: int
    max_seats: int
    options_type: Any
    view_type: Any = Any

    @property
    def name(self) -> str:
        return self.rules.name

    @abstractmethod
    def deal(self, sitters: Sequence[Sitter], options: Any) -> object:
        """The config for the rules' `setup`."""

    @abstractmethod
    def shown(self, state: State, place: int | None) -> object:
        """The view, as JSON data."""

    @abstractmethod
    def told(self, state: State, fact: Any) -> object:
        """An event's fact as JSON data, or None if it only says that the view has changed."""

    @abstractmethod
    def question(self, state: State, place: int) -> Question | None: ...

    def may_be_asked(self, state: State) -> Iterable[int] | None:
        """The only places that can have a question now, if that is quicker to say than to ask them all."""
        return None

    @abstractmethod
    def answer(self, state: State, place: int, picks: Picks) -> object:
        """The move for picks that fit this seat's prompt."""

    @abstractmethod
    def bot_picks(self, state: State, place: int, random: Random) -> Picks:
        """How the game's own bot would answer this seat's prompt."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while it is playing. A game that was canceled has no winners."""

    @abstractmethod
    def is_canceled(self, state: State) -> bool: ...

    @abstractmethod
    def channels(self, state: State, place: int | None) -> Sequence[Channel]: ...

    @abstractmethod
    def timing(self, state: State) -> Timing: ...

    def with_newcomers(self, options: Any, count: int) -> Any:
        """The last game's options, for a rematch in which this many more sit last."""
        return options

    def has_master(self, state: State) -> bool:
        """Whether its host leads it, and so hears every channel."""
        return False

    def safe_name(self, name: str) -> str:
        """A player's name, as far as this game's own API can carry it."""
        return name
