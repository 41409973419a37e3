"""What clients send in a body. Unknown fields are ignored; `null` is not a way to leave one out."""

from typing import Annotated, Any, Final, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.core.table_game import Cancel
from parlour.games.werewolves.api.wire.values import WITHOUT_NUL, Id, Name, clean_name
from parlour.games.werewolves.api.wire.words import (
    ANOTHER_VOTE,
    HEAL,
    INFECT,
    POISON,
    Action,
    Recipient,
    RoleName,
    Source,
)
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS, Deal, Entrant, spare_card
from parlour.games.werewolves.rules.dealing.options import Options, RoleOptions
from parlour.games.werewolves.rules.match import Ids, Review
from parlour.games.werewolves.rules.model.names import NOBODY, Seat, Side
from parlour.games.werewolves.rules.model.options import OneToFive, SheriffOptions
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.repeats import repeated
from parlour.games.werewolves.rules.model.village import Card, HouseCard
from parlour.games.werewolves.rules.order import NIGHT
from parlour.games.werewolves.rules.roles.ancient import AncientOptions
from parlour.tables.names import tidied
from parlour.web import Problem

T = TypeVar("T")

LONGEST_CARD_TEXT: Final = 500
LONGEST_NOTE: Final = 200

_ZERO_TO_FIVE = Meta(ge=0, le=5)


class Body(Struct, frozen=True, rename="camel"):
    pass


class NewPlayer(Body, frozen=True):
    """He has a `role`, or the name of a `houseCard`. `group` counts only in a deck that splits the village in two."""

    name: Name
    role: RoleName | UnsetType = UNSET
    position: Annotated[int, Meta(ge=0)] | UnsetType = UNSET
    group: Annotated[Any, Meta(extra_json_schema={"type": "string"})] = UNSET
    house_card: str | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.role is UNSET and self.house_card is UNSET:
            raise ValueError("Object missing required field `role`")


class NewCard(Body, frozen=True):
    role: RoleName
    recipient: Recipient = field(name="for")

    def card(self) -> Card:
        return spare_card(self.role, self.recipient)


class NewHouseCard(Body, frozen=True):
    """A card of the game master's own. With `callAfter` its holder is called each night, to point at someone: after
    that source's call, or first for "all".
    """

    name: Name
    text: Annotated[str, Meta(pattern=WITHOUT_NUL, max_length=LONGEST_CARD_TEXT)] = ""
    side: Side = "villagers"
    call_after: Source | UnsetType = UNSET


HouseCards = Annotated[tuple[NewHouseCard, ...], Meta(max_length=MAX_PLAYERS)]


def house_cards_of(asked: HouseCards) -> tuple[HouseCard, ...]:
    cards = tuple(HouseCard(clean_name(one.name), one.text, one.side, one.call_after or None) for one in asked)
    if twice := repeated([card.name for card in cards]):
        raise Refusal(Reason.BAD_HOUSE_CARDS, phrase("More than one house card is called {name}.", name=twice[0]))
    if wrong := {card.call_after for card in cards} - {None, *(power.source for power in NIGHT)}:
        raise Refusal(Reason.BAD_HOUSE_CARDS, phrase('"{source}" has no call at night.', source=wrong.pop()))
    return cards


def entrant(
    name: str, role: RoleName | UnsetType, house_card: str | UnsetType, cards: tuple[HouseCard, ...]
) -> Entrant:
    """To the rules, a house card is a plain card of its side."""
    if house_card is UNSET:
        return Entrant(name, role or "villager")
    for index, card in enumerate(cards):
        if card.name == house_card.strip():
            return Entrant(name, "werewolf" if card.side == "werewolves" else "villager", house_card=index)
    raise Refusal(Reason.BAD_HOUSE_CARDS, phrase("No house card is called {name}.", name=house_card[:60]))


def group_name(given: object) -> str | None:
    return tidied(given) if isinstance(given, str) and len(given) < 1000 else None


class AskedSheriffOptions(SheriffOptions, frozen=True):
    """`enabled` is an earlier spelling of `isEnabled`."""

    is_enabled: bool | UnsetType = UNSET  # type: ignore[assignment]
    enabled: bool | UnsetType = UNSET


class AskedAncientOptions(AncientOptions, frozen=True):
    """`isRevealedOnSurvival` defaults to true, but to false when both other options are set."""

    lives_count_against_werewolves: OneToFive | UnsetType = UNSET  # type: ignore[assignment]
    does_take_his_revenge: bool | UnsetType = UNSET  # type: ignore[assignment]
    is_revealed_on_survival: bool | UnsetType = UNSET  # type: ignore[assignment]


class AskedRoleOptions(RoleOptions, frozen=True):
    sheriff: AskedSheriffOptions = AskedSheriffOptions()
    ancient: AskedAncientOptions = AskedAncientOptions()


class AskedOptions(Options, frozen=True):
    roles: AskedRoleOptions = AskedRoleOptions()

    def merged(self) -> Options:
        """Over the defaults, as an earlier client would have meant them."""
        asked: dict[str, Any] = msgspec.to_builtins(self)
        sheriff, ancient = asked["roles"]["sheriff"], asked["roles"]["ancient"]
        if "enabled" in sheriff:
            sheriff.setdefault("isEnabled", sheriff["enabled"])
        # A 0.11 client sends just these two, and would narrate the ancient's reveal as the idiot's.
        if ancient.keys() == {"livesCountAgainstWerewolves", "doesTakeHisRevenge"}:
            ancient["isRevealedOnSurvival"] = False
        return msgspec.convert(asked, Options)


class NewGame(Body, frozen=True):
    players: Annotated[tuple[NewPlayer, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    additional_cards: tuple[NewCard, ...] = ()
    options: AskedOptions = AskedOptions()
    house_cards: HouseCards = ()

    def deal(self) -> Deal:
        cards = house_cards_of(self.house_cards)
        entrants = tuple(
            replace(
                entrant(clean_name(one.name), one.role, one.house_card, cards),
                seat=_or_none(one.position),
                group=group_name(one.group),
            )
            for one in self.players
        )
        return Deal(entrants, tuple(card.card() for card in self.additional_cards), self.options.merged(), cards)


class Potions(Body, frozen=True):
    """An earlier spelling of `hasDrankLifePotion` and `hasDrankDeathPotion`."""

    life: bool = False
    death: bool = False


class AskedTarget(Body, frozen=True):
    player: Id | UnsetType = UNSET
    has_drank_life_potion: bool = False
    has_drank_death_potion: bool = False
    is_infected: bool = False
    potion: Potions = Potions()


class AskedVote(Body, frozen=True):
    voter: Id | UnsetType = field(name="from", default=UNSET)
    choice: Id | UnsetType = field(name="for", default=UNSET)


class AskedPlay(Body, frozen=True):
    source: Source
    action: Action
    targets: tuple[AskedTarget, ...] | UnsetType = UNSET
    votes: tuple[AskedVote, ...] | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    card: Id | UnsetType = UNSET
    does_judge_request_another_vote: bool = False
    by_lot: Annotated[bool, Meta(description="Lets chance settle an election that is tied or has no votes.")] = False

    def play(self, ids: Ids) -> Play:
        """Ids that the game doesn't have get numbers past its last seat or card, for the rules to refuse in turn."""
        seats = {player: seat for seat, player in enumerate(ids.players)}

        def seat(player: str | UnsetType) -> Seat:
            return NOBODY if player is UNSET else seats.setdefault(player, len(seats))

        def target(asked: AskedTarget) -> Target:
            flags = {
                INFECT: asked.is_infected,
                HEAL: asked.has_drank_life_potion or asked.potion.life,
                POISON: asked.has_drank_death_potion or asked.potion.death,
            }
            return Target(seat(asked.player), tuple(name for name, is_set in flags.items() if is_set))

        def ballot(asked: AskedVote) -> Ballot:
            return Ballot(seat(asked.voter), seat(asked.choice))

        return Play(
            self.source,
            self.action,
            targets=None if self.targets is UNSET else tuple(map(target, self.targets)),
            ballots=None if self.votes is UNSET else tuple(map(ballot, self.votes)),
            side=_or_none(self.side),
            card=None if self.card is UNSET else (*ids.cards, self.card).index(self.card),
            extras=(ANOTHER_VOTE,) if self.does_judge_request_another_vote else (),
            by_lot=self.by_lot and self.action == "elect-sheriff",
        )


class NewNote(Body, frozen=True):
    text: Annotated[str, Meta(pattern=WITHOUT_NUL, max_length=LONGEST_NOTE, description="Empty to take the note off.")]


class GameReview(Body, frozen=True):
    rating: Annotated[int, _ZERO_TO_FIVE] | Annotated[float, _ZERO_TO_FIVE]
    comment: Annotated[str, Meta(pattern=WITHOUT_NUL, min_length=1, max_length=500)] | UnsetType = UNSET
    dysfunction_found: bool = False


class GameChange(Body, frozen=True):
    """One of the two: `status` for a game that is playing, `review` for one that has ended."""

    status: Literal["canceled"] | UnsetType = UNSET
    review: GameReview | UnsetType = UNSET

    def move(self) -> Cancel | Review:
        if (self.status is UNSET) == (self.review is UNSET):
            raise Problem(400, "Send either `status` or `review`.")
        if self.review is UNSET:
            return Cancel()
        return Review(self.review.rating, _or_none(self.review.comment), self.review.dysfunction_found)


def _or_none(value: T | UnsetType) -> T | None:
    return None if value is UNSET else value
