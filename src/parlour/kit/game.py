"""What a game is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from parlour.core.prompts import Channel, Outcome, Picks, Prompt, Seat, checked_picks, random_picks

State = TypeVar("State")


class BadOptions(ValueError):
    """Raised by `setup` when the options don't suit this table. The host is shown the message."""


class NoOptions(Struct, frozen=True):
    pass


class Context:
    """What a rule may use beside its state: luck, the time, the timer, and ways to tell what happened."""

    def __init__(self, seats: Sequence[Seat], now: int, luck: Callable[[], Random]) -> None:
        self.seats = seats
        """Everyone in the game, in the table's order."""
        self.now = now
        """In milliseconds. It stands still while the host has paused the game."""
        self._luck = luck
        self._told: list[tuple[tuple[Seat, ...] | None, object]] = []
        self._timer_ms: int | None = None

    @cached_property
    def random(self) -> Random:
        """It follows from the match's secret seed. Use no other, or a seed would not repeat its game."""
        return self._luck()

    def start_timer(self, seconds: float) -> None:
        """Have `time_up` called after this long, in place of any timer that is running. Everyone sees it."""
        self._timer_ms = max(round(seconds * 1000), 1)

    def stop_timer(self) -> None:
        self._timer_ms = 0

    def announce(self, fact: object) -> None:
        """Send an event to every seat and to the table screen. A fact is anything that JSON can hold."""
        self._told.append((None, fact))

    def tell(self, seats: Seat | Iterable[Seat], fact: object) -> None:
        """Send an event to these seats alone. Nobody else can tell that there was one."""
        self._told.append(((seats,) if isinstance(seats, str) else tuple(seats), fact))


class Game(ABC, Generic[State]):
    """A game's rules. They are pure: they return a new state, and never change the one that they are given.

    A game sets `name`, `state_type` and its numbers of seats, and has the five abstract methods. The rest is optional.
    """

    name: ClassVar[str]
    """Lower-case letters, digits and dashes. It is stored with every match, so it never changes."""
    title: ClassVar[str] = ""
    """By default the name, with a capital letter and spaces."""
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    state_type: ClassVar[Any]
    """Usually a frozen `Struct`. It is stored after every move."""
    options_type: ClassVar[Any] = NoOptions
    """A `Struct` whose fields all have defaults. The host's page makes a form of it."""
    template: ClassVar[str] = ""
    """A Jinja file beside the game's module, which draws a view. Without one, pages list the view's fields."""
    stylesheet: ClassVar[str] = ""
    """A CSS file beside the game's module, for the seat's page and the table screen."""

    @abstractmethod
    def setup(self, options: Any, context: Context) -> State:
        """Deal."""

    @abstractmethod
    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        """What this seat may do now, if anything. Several seats may be asked at once."""

    @abstractmethod
    def apply(self, state: State, seat: Seat, picks: Picks, context: Context) -> State:
        """Make a move. The picks fit the seat's prompt, and have an entry for each of its choices."""

    @abstractmethod
    def view(self, state: State, seat: Seat | None) -> Any:
        """What this seat may know, or for None the table screen. Build it from that, and never by removing."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Who won, or None while the game goes on."""

    def bot(self, view: Any, prompt: Prompt, random: Random) -> Picks:
        """How a bot answers. By default it picks at random."""
        return random_picks(prompt, random)

    def time_up(self, state: State, context: Context) -> State:
        """The timer has run out, or the host skips ahead. By default the bot answers for those who are still asked."""
        for seat, prompt in [(seat, self.prompt(state, seat)) for seat in context.seats]:
            if prompt and self.outcome(state) is None and self.prompt(state, seat) == prompt:
                picks = self.bot(self.view(state, seat), prompt, context.random)
                state = self.apply(state, seat, checked_picks(prompt, picks), context)
        return state

    def text(self, view: Any) -> str | None:
        """A view in words, for language models and transcripts. By default its fields are listed."""
        return None

    def features(self, view: Any) -> Sequence[float] | None:
        """A view as numbers for `parlour.envs`, as many at every step. By default its fields are hashed."""
        return None

    def channels(self, state: State, seat: Seat) -> Sequence[Channel]:
        """Where this seat may talk and listen now. The table screen hears those that every seat has."""
        return (Channel("all"),)
