"""What phones and hosts send."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from parlour.core import Refusal, phrase
from parlour.core.table_game import Sitter
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.requests import (
    AskedOptions,
    AskedPlay,
    Body,
    NewCard,
    NewHouseCard,
    entrant,
    group_name,
    house_cards_of,
)
from parlour.games.werewolves.api.wire.values import Id, Name
from parlour.games.werewolves.api.wire.words import RoleName, SeatAction, Source
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, Deal, Entrant, in_two_halves
from parlour.games.werewolves.rules.dealing.suggestion import classic_roles
from parlour.games.werewolves.rules.game import Gathering
from parlour.games.werewolves.rules.match import Ids, State
from parlour.games.werewolves.rules.model.names import NOBODY
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.table.state import Pace


class SeatPlay(AskedPlay, frozen=True, kw_only=True):
    """A play, but only this seat's part of it. A ballot is one target, or one of `votes`; none is an abstention."""

    source: Source | UnsetType = UNSET  # type: ignore[assignment]
    action: SeatAction
    turn: Annotated[int, Meta(description="The view's. The play is refused in any other turn.")] | UnsetType = UNSET
    step: Annotated[int, Meta(description="The view's `stepNumber`, likewise.")] | UnsetType = UNSET

    def require_in_time(self, state: State) -> None:
        """A phone that was out of reach sends its play again, and the same question may have come round by then."""
        if self.turn not in (UNSET, state.village.turn) or self.step not in (UNSET, state.table.steps_opened):
            raise Denial("BAD_PLAY_SOURCE", "That play is not asked of you now.")

    def choice(self, ids: Ids, player: str) -> Choice:
        if any(vote.voter not in (UNSET, player) for vote in self.votes or ()):
            raise Denial("CANT_VOTE", "A seat casts only its own vote.")
        play = self.play(ids)
        targets = play.targets
        if self.action in ("vote", "elect-sheriff") and play.ballots is not None and not targets:
            targets = tuple(Target(ballot.choice) for ballot in play.ballots)
        if any(target.seat == NOBODY for target in targets or ()):
            raise Denial("BAD_TARGET_STRUCTURE", "Every target must name a player.")
        return Choice(self.action, self.source or None, targets, play.side, play.card, play.extras)


class Newcomer(Body, frozen=True):
    name: Name


class SeatOrder(Body, frozen=True):
    players: Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)]


class DealtHouseCard(NewHouseCard, frozen=True):
    count: Annotated[int, Meta(ge=0, le=MAX_PLAYERS, description="How many of it are dealt, beside the deck.")] = 1


Deck: TypeAlias = Annotated[tuple[RoleName, ...], Meta(max_length=MAX_PLAYERS)]
Groups: TypeAlias = Annotated[
    tuple[str, ...],
    Meta(
        max_length=MAX_PLAYERS, description="By seat, for a deck that needs groups. By default the table's two halves."
    ),
]
DealtHouseCards: TypeAlias = Annotated[tuple[DealtHouseCard, ...], Meta(max_length=MAX_PLAYERS)]


class TableOptions(AskedOptions, frozen=True):
    """The house rules, and a `deck` of a role for each seat, in any order: by default a classic one. `pace` is for a
    game without a game master, and `houseCards` for a game with one.
    """

    deck: Deck | UnsetType = UNSET
    additional_cards: tuple[NewCard, ...] = ()
    groups: Groups = ()
    house_cards: DealtHouseCards = ()
    has_game_master: bool = False
    pace: Pace = Pace()

    def with_villagers(self, count: int) -> "TableOptions":
        """Each joins the group that is then the smaller."""
        groups = list(self.groups)
        for _ in range(count if groups else 0):
            groups.append(min(groups, key=groups.count))
        deck = UNSET if self.deck is UNSET else (*self.deck, *["villager"] * count)
        return replace(self, deck=deck, groups=tuple(groups))

    def gathering(self, sitters: Sequence[Sitter]) -> Gathering:
        if self.house_cards and not self.has_game_master:
            raise Refusal(Reason.BAD_HOUSE_CARDS, "House cards need a game master, who applies what they do.")
        cards = house_cards_of(self.house_cards)
        hands = [
            entrant("", UNSET, card.name, cards)
            for card, asked in zip(cards, self.house_cards, strict=True)
            for _ in range(asked.count)
        ]
        deck = classic_roles(len(sitters) - len(hands)) if self.deck is UNSET else self.deck
        hands += [Entrant("", role) for role in deck]
        if len(sitters) != len(hands):
            cause = phrase(
                "The table has {count} players, but the deck {cards} cards.", count=len(sitters), cards=len(hands)
            )
            raise Refusal(Reason.DECK_DOES_NOT_FIT, cause)
        groups = [*map(group_name, self.groups or in_two_halves(len(sitters))), *[None] * len(sitters)]
        entrants = tuple(
            replace(hand, name=sitter.name, group=group)
            for sitter, hand, group in zip(sitters, hands, groups, strict=False)
        )
        # Without a debate there are two settings for a vote's time, and the one that was changed counts.
        pace = (
            replace(self.pace, vote_seconds=self.votes.duration)
            if self.pace.vote_seconds == Pace().vote_seconds and not self.phones.has_debate
            else self.pace
        )
        return Gathering(
            Deal(entrants, tuple(card.card() for card in self.additional_cards), self.merged(), cards),
            player_ids=tuple(sitter.id for sitter in sitters),
            bots=tuple(seat for seat, sitter in enumerate(sitters) if sitter.is_bot),
            pace=None if self.has_game_master else pace,
        )


class Start(Body, frozen=True):
    """A role for each seat, in any order: the server shuffles. `pace` is for a game without a game master."""

    roles: Deck
    additional_cards: tuple[NewCard, ...] = ()
    groups: Groups = ()
    house_cards: DealtHouseCards = ()
    options: AskedOptions = AskedOptions()
    has_game_master: bool = False
    pace: Pace = Pace()

    def table_options(self) -> TableOptions:
        fields = asdict(self)
        rules, deck = asdict(fields.pop("options")), fields.pop("roles")
        return TableOptions(**rules, deck=deck, **fields)
