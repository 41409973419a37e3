"""The contract between a game's rules and the referee."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from parlour.core.chance import Chance
from parlour.core.events import Event, Fact_co, Viewer
from parlour.core.instant import Instant

Config_contra = TypeVar("Config_contra", contravariant=True)
State = TypeVar("State")
Move_contra = TypeVar("Move_contra", contravariant=True)
View_co = TypeVar("View_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Step(Generic[State, Fact_co]):
    """A new state, and what happened on the way to it."""

    state: State
    events: tuple[Event[Fact_co], ...] = ()
    undoable: bool = False
    """Whether the state before it is kept, so that the match can go back there."""
    chapter: int | None = None
    """A number under which its events can be found again without reading the whole log, such as a round's."""


class MatchRules(Protocol[Config_contra, State, Move_contra, Fact_co, View_co]):
    """The rules of a game, as pure functions: they never await, read a clock or change their arguments.

    Configs, states, moves and facts are stored, so they are frozen `msgspec` structs.
    A game without a clock inherits `deadline`, `expire` and `resume`.
    A rule should take milliseconds. One that runs for two to three seconds is interrupted.
    """

    name: str
    """Stored with every match, so it never changes."""
    format: int
    """Rises, with a migration, when stored states or facts can no longer be read as they are."""
    state_type: type[State]
    fact_type: Any
    """The struct, or union of tagged structs, that its events carry."""

    @abstractmethod
    def setup(self, config: Config_contra, now: Instant, chance: Chance) -> Step[State, Fact_co]:
        """Open a match, or raise `Refusal`."""

    @abstractmethod
    def apply(
        self, state: State, actor: Viewer, move: Move_contra, now: Instant, chance: Chance
    ) -> Step[State, Fact_co]:
        """Make a move, or raise `Refusal`. If `state` itself comes back, with no events, nothing is stored."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View_co:
        """What this viewer may know, built field by field and never by removing from the state."""

    @abstractmethod
    def status(self, state: State) -> str:
        """The game's own word for how far the match is. Lists are filtered by it."""

    def deadline(self, state: State) -> Instant | None:
        """When `expire` is due, if a clock is running."""
        return None

    def expire(self, state: State, now: Instant, chance: Chance) -> Step[State, Fact_co]:
        """The deadline has come. The new state has a later one, or none."""
        return Step(state)

    def resume(self, state: State, now: Instant) -> State:
        """The server was away, or its clock was set back: give the open step its full time again, counted from `now`.

        `now` may be earlier than the instants in the state. By default the deadline stands: it expires however late,
        and a clock that was set back has to reach it again.
        """
        return state
