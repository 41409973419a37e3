"""What a role's file declares: its card, its plays, what it is told, and how a bot plays it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

from parlour.core import EVERYONE, Event, Refusal
from parlour.games.werewolves.rules.model.clues import Clue
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import (
    Action,
    AttributeName,
    CauseOfDeath,
    RoleKind,
    RoleName,
    Seat,
    Side,
    Source,
)
from parlour.games.werewolves.rules.model.notices import Named, News, Secret, Telling
from parlour.games.werewolves.rules.model.options import HouseRules, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Play, Record
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.prompts import Ask, Takes
from parlour.games.werewolves.rules.model.village import Due, Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

Effect: TypeAlias = Callable[[Draft, Play], None]
Teller: TypeAlias = Callable[[Village, Record], Iterable[Telling]]
"""Gets the village before a play and the play's record, and says who is told what."""
Tactic: TypeAlias = Callable[["Bot", Ask], Choice]


def _nothing(*_: object) -> None:
    """The check that refuses nothing, and the effect that changes nothing."""


def _none(*_: object) -> tuple[()]:
    return ()


def _always(*_: object) -> bool:
    return True


def _never(*_: object) -> bool:
    return False


class Count(NamedTuple):
    """How many targets a play takes. With a `least` of 0 it may be skipped."""

    least: int
    most: int | None


NONE: Final = Count(0, 0)
ONE: Final = Count(1, 1)
ONE_OR_NONE: Final = Count(0, 1)
ANY_NUMBER: Final = Count(0, None)


@dataclass(frozen=True)
class Power:
    """A kind of play: when it is made, what it accepts and what it does.

    Checks raise `Refusal`. Validation and prompts both run them, so the two cannot disagree.
    """

    source: Source
    action: Action
    _: KW_ONLY
    called_with: RoleName | None = None
    """At night, it is called only while a living player has this role's power."""
    wakes: Callable[[Village], bool] = _always
    has_a_target: Callable[[Village], bool] = _always
    """If not, a house rule leaves the call out."""
    takes: Takes = "targets"
    count: Count | Callable[[Village], Count] = ONE
    needs_extra: bool = False
    """Whether a target means nothing without an extra."""
    is_for_the_dying: bool = False
    """Whether its targets are those who have just died, and not the living."""
    check_target: Callable[[Village, Player], None] = _nothing
    check: Callable[[Village, Play], None] = _nothing
    """Run on the play as a whole."""
    effect: Effect = _nothing
    delays_victory: bool = False
    """Whether it could still change who wins, so that the living must wait for it."""

    # On phones
    shows: Callable[[Village], Iterable[Seat]] = _none
    """Whom its players are shown before they choose."""
    on_waking: Callable[[Village], Iterable[Telling]] = _none
    tells: Teller = _none
    """At once."""
    tells_at_dawn: Teller = _none
    channel: str | None = None
    """Where its players may talk while they are called."""
    is_brief: bool = False
    """Whether it needs only half of a call's time."""
    hides_refusals: bool = False
    """Whether the reason for refusing a target would give a secret away."""
    tactic: Tactic | None = None
    """How a bot plays it. By default at random."""
    is_left_to_chance: bool = False
    """Whether someone who lets the time run out gets a random choice, and not a bot's."""

    @cached_property
    def due(self) -> Due:
        return Due(self.source, self.action)

    def count_in(self, village: Village) -> Count:
        return self.count if isinstance(self.count, Count) else self.count(village)


@dataclass(frozen=True)
class Extra:
    """What one role may add to a play: to a target, as with a potion, or to the play as a whole."""

    name: str
    action: Action
    _: KW_ONLY
    is_for_a_target: bool
    misplaced: Callable[[Action], Refusal]
    """For a play of another action."""
    not_yours: Callable[[], Refusal] | None = None
    """For a seat that lacks the role."""
    check: Callable[[Village, Play, Player | None], None] = _nothing
    effect: Callable[[Draft, Seat], bool | None] = _nothing
    """Gets its target, if it has one. True spares that target the play's usual effect."""
    tells_at_dawn: Teller = _none
    is_wanted: Callable[["Bot"], bool] = _never
    """Whether a bot adds it to its choice."""


@dataclass(frozen=True)
class Aside:
    """What a role may do on a phone, once, during another's call. No play waits for it."""

    action: Action
    _: KW_ONLY
    during: Source
    is_open_to: Callable[[Player], bool]
    tells: Callable[[Village, Seat, Random], Telling]


@dataclass(frozen=True)
class Spares:
    """The spare cards that a role needs."""

    count: Callable[[HouseRules], range]
    allows: Callable[["Role"], bool]
    usual: tuple[RoleName, ...]
    """Those that it gets, as many as it needs, where nobody has chosen any."""


@dataclass(frozen=True)
class Role:
    name: RoleName
    _: KW_ONLY
    side: Side = "villagers"
    kind: RoleKind = "villager"
    max_in_game: int = 1
    recommended_min_players: int | None = None
    classic_from: int | None = None
    """The size of table from which the deck for a first game has it."""
    is_further: bool = False
    """Whether it came after the 0.11 API, whose clients can't show it."""
    starts_face_up: bool = False
    stays_face_up: bool = False
    """Whether a card that the village has seen is still seen in another player's hand."""
    if_incomplete: Enum | None = None
    """Set for a family, which is dealt whole or not at all."""
    spares: Spares | None = None
    can_be_spare: bool = True
    needs_groups: bool = False
    turns_players: bool = False
    """Whether a player can wake to find that it has put him on the wolves' side."""
    changes_cards: bool = False
    """Whether its holder can get another role after the first night."""

    options: type[RoleOptionGroup] | None = None
    extras: tuple[Extra, ...] = ()
    aside: Aside | None = None
    when_taken: Callable[[Draft, Seat], None] = _nothing
    """Runs when a player gets this card during the game."""

    attributes: tuple[AttributeName, ...] = ()
    causes_of_death: tuple[CauseOfDeath, ...] = ()
    """The words that it adds to the game's."""
    shown_by_day: tuple[AttributeName, ...] = ()
    """Its attributes that everyone sees."""
    are_deaths_seen: bool = False
    """Whether the village sees why its victims die, unless that is in the night."""
    notices: tuple[type[News | Secret], ...] = ()
    signs_at_dawn: Callable[[Village], Iterable[News]] = _none
    tells_of_change: Callable[[Village, Record, Player, Player], Iterable[Telling]] = _none
    """Gets the village before a play, its record, and a living holder as he was and as he is."""

    clues: Callable[["Bot"], Iterable[Clue]] = _none
    """What a bot that holds it can work out, beyond its secrets' own clues."""
    claim: str = ""
    """How a bot says that it has this card, when it tells the village what it has learned."""
    sways: Callable[["Bot", list[float]], None] | None = None
    """Changes any bot's enmities, since the card may be in the game."""

    @property
    def min_in_game(self) -> int | None:
        return self.max_in_game if self.if_incomplete else None


def first_night_of(role: RoleName) -> Callable[[Village], bool]:
    """For a play that each holder of the role makes once, on the first night that he has it."""

    def is_tonight(village: Village) -> bool:
        holder = village.player_with_card(role)
        return holder is not None and holder.role_since == village.turn

    return is_tonight


def comes_round(village: Village, interval: int) -> bool:
    """Whether tonight is the first night, or a whole number of intervals later. An interval of 0 never comes round."""
    return (village.turn - 1) % interval == 0 if interval else village.turn == 1


def gives(attribute: Attribute) -> Effect:
    """The effect of a play that only puts this attribute on its targets."""

    def effect(draft: Draft, play: Play) -> None:
        for seat in play.seats:
            draft.give(seat, attribute)

    return effect


def names_its_targets(village: Village, record: Record) -> Iterator[Telling]:
    yield Event(EVERYONE, Named(record.action, tuple(target.seat for target in record.targets)))


def strikes(bot: "Bot", ask: Ask) -> Choice:
    """The tactic of choosing the worst enemy."""
    return ask.at(bot.highest(ask.targets, bot.enmities())) if ask.targets else ask.at()


def entrusts(bot: "Bot", ask: Ask) -> Choice:
    return ask.at(bot.most_trusted(ask.targets)) if ask.targets else ask.at()
