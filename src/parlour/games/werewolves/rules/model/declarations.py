"""What a role's file declares: its card, and the plays that it makes."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Final, Literal, NamedTuple, TypeAlias

from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Action, RoleKind, RoleName, Side, Source
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Due, Village


@dataclass(frozen=True)
class Role:
    name: RoleName
    _: KW_ONLY
    side: Side = "villagers"
    kind: RoleKind = "villager"
    max_in_game: int = 1
    recommended_min_players: int | None = None
    starts_face_up: bool = False
    if_incomplete: Reason | None = None
    """Set for a family, which is dealt whole or not at all."""

    @property
    def min_in_game(self) -> int | None:
        return self.max_in_game if self.if_incomplete else None


class Count(NamedTuple):
    """How many targets a play takes. With a `least` of 0 it may be skipped."""

    least: int
    most: int | None


NONE: Final = Count(0, 0)
ONE: Final = Count(1, 1)
ONE_OR_NONE: Final = Count(0, 1)
ANY_NUMBER: Final = Count(0, None)

Takes: TypeAlias = Literal["targets", "votes", "side", "card", "nothing"]
Effect: TypeAlias = Callable[[Draft, Play], None]


def _nothing(*_: object) -> None:
    """The check that refuses nothing, and the effect that changes nothing."""


def every_night(village: Village) -> bool:
    return True


def first_night(village: Village) -> bool:
    return village.turn == 1


def comes_round(village: Village, interval: int) -> bool:
    """Whether tonight is the first night, or a whole number of intervals later. An interval of 0 never comes round."""
    return (village.turn - 1) % interval == 0 if interval else first_night(village)


def gives(attribute: Attribute) -> Effect:
    """The effect of a play that only puts this attribute on its targets."""

    def effect(draft: Draft, play: Play) -> None:
        for seat in play.seats:
            draft.give(seat, attribute)

    return effect


@dataclass(frozen=True)
class Power:
    """A kind of play: when it is made, what it accepts and what it does.

    Checks raise `Refusal`. Validation and prompts both run them, so the two cannot disagree.
    """

    source: Source
    action: Action
    _: KW_ONLY
    called_with: RoleName | None = None
    """At night, it is called only while a living player wields this role."""
    wakes: Callable[[Village], bool] = every_night
    takes: Takes = "targets"
    count: Count | Callable[[Village], Count] = ONE
    check_target: Callable[[Village, Player, Target], None] = _nothing
    """Run on each target, who is known to be alive."""
    check: Callable[[Village, Play], None] = _nothing
    """Run on the play as a whole."""
    effect: Effect = _nothing
    delays_victory: bool = False
    """Whether it could still change who wins, so that the living must wait for it."""

    @cached_property
    def due(self) -> Due:
        return Due(self.source, self.action)

    def count_in(self, village: Village) -> Count:
        return self.count if isinstance(self.count, Count) else self.count(village)
