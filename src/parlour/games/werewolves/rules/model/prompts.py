"""What a play may choose: as the rulebook says it of the whole play, and as one seat is asked it."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import Struct, field

from parlour.games.werewolves.rules.model.names import Action, RoleName, Seat, Side, Source
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.model.village import Due

Takes: TypeAlias = Literal["targets", "votes", "side", "card", "nothing"]


class Offer(Struct, frozen=True, kw_only=True):
    source: Source
    action: Action
    takes: Takes
    may_skip: bool = True
    """Whether the play is accepted with no choice in it."""
    targets: tuple[Seat, ...] = ()
    """Who can be targeted, or voted for."""
    least: int = 0
    most: int = 0
    """How many targets it takes."""
    target_extras: Mapping[str, tuple[Seat, ...]] = field(default_factory=dict)
    """Each can be added to one of the players that it lists."""
    needs_extra: bool = False
    """Whether a target means nothing without one of those."""
    extras: tuple[str, ...] = ()
    """What can be added to the play as a whole."""
    sides: tuple[Side, ...] = ()
    cards: tuple[tuple[int, RoleName], ...] = ()


class Prompt(Offer, frozen=True, kw_only=True):
    due: Due
    actors: tuple[Seat, ...]
    voters: tuple[Seat, ...] = ()


class Ask(Offer, frozen=True, kw_only=True):
    """A ballot is a choice of one target, or of none to abstain."""

    shown: tuple[Seat, ...] = ()
    """Those who are pointed out to the seat before it chooses, such as the night's victims."""
    added: tuple[str, ...] = ()
    """The extras that this seat has already added."""
    picks: tuple[tuple[Seat, Seat | None], ...] = ()
    """Who has answered so far and whom he points at, among those who are asked together."""

    def at(self, *seats: Seat) -> Choice:
        return Choice(self.action, targets=tuple(map(Target, seats)))
