"""What phones and hosts send."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from parlour.core import Refusal, phrase
from parlour.core.table_game import Sitter
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.requests import AskedOptions, AskedPlay, Body, NewCard
from parlour.games.werewolves.api.wire.values import Id, Name
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS, Deal, Entrant
from parlour.games.werewolves.rules.dealing.suggestion import classic_roles
from parlour.games.werewolves.rules.game import Gathering
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import NOBODY, RoleName, Source
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.table.state import Choice, Pace, SeatAction


class SeatPlay(AskedPlay, frozen=True, kw_only=True):
    """A play, but only this seat's part of it. A ballot is one target, or one of `votes`; none is an abstention."""

    source: Source | UnsetType = UNSET  # type: ignore[assignment]
    action: SeatAction  # type: ignore[assignment]

    def choice(self, ids: Ids, player: str) -> Choice:
        if any(vote.voter not in (UNSET, player) for vote in self.votes or ()):
            raise Denial("CANT_VOTE", "A seat casts only its own vote.")
        play = self.play(ids)
        targets = play.targets
        if self.action in ("vote", "elect-sheriff") and play.ballots is not None and not targets:
            targets = tuple(Target(ballot.choice) for ballot in play.ballots)
        if any(target.seat == NOBODY for target in targets or ()):
            raise Denial("BAD_TARGET_STRUCTURE", "Every target must name a player.")
        choice = Choice(self.action, self.source or None, targets, play.side, play.card)
        return replace(choice, judge_requests_vote=play.judge_requests_vote)


class Newcomer(Body, frozen=True):
    name: Name


class SeatOrder(Body, frozen=True):
    players: Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)]


Deck: TypeAlias = Annotated[tuple[RoleName, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]


class TableOptions(AskedOptions, frozen=True):
    """The house rules, and a `deck` of a role for each seat, in any order: by default a classic one. `pace` is for a
    game without a game master.
    """

    deck: Deck | UnsetType = UNSET
    additional_cards: tuple[NewCard, ...] = ()
    has_game_master: bool = False
    pace: Pace = Pace()

    def gathering(self, sitters: Sequence[Sitter]) -> Gathering:
        deck = self.deck or classic_roles(len(sitters))
        if len(sitters) != len(deck):
            cause = phrase(
                "The table has {count} players, but the deck {cards} cards.", count=len(sitters), cards=len(deck)
            )
            raise Refusal(Reason.DECK_DOES_NOT_FIT, cause)
        entrants = tuple(Entrant(sitter.name, role) for sitter, role in zip(sitters, deck, strict=True))
        return Gathering(
            Deal(entrants, tuple(card.role for card in self.additional_cards), self.merged()),
            player_ids=tuple(sitter.id for sitter in sitters),
            bots=tuple(seat for seat, sitter in enumerate(sitters) if sitter.is_bot),
            pace=None if self.has_game_master else self.pace,
        )


class Start(Body, frozen=True):
    """A role for each seat, in any order: the server shuffles. `pace` is for a game without a game master."""

    roles: Deck
    additional_cards: tuple[NewCard, ...] = ()
    options: AskedOptions = AskedOptions()
    has_game_master: bool = False
    pace: Pace = Pace()

    def table_options(self) -> TableOptions:
        rules = asdict(self.options)
        return TableOptions(
            **rules,
            deck=self.roles,
            additional_cards=self.additional_cards,
            has_game_master=self.has_game_master,
            pace=self.pace,
        )
