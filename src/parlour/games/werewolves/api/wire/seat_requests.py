"""What phones and hosts send."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from parlour.core import phrase
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.requests import AskedOptions, AskedPlay, Body, NewCard
from parlour.games.werewolves.api.wire.values import Id, Name
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS, Deal, Entrant
from parlour.games.werewolves.rules.game import Gathering
from parlour.games.werewolves.rules.lobby import Lobby
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import NOBODY, RoleName, Source
from parlour.games.werewolves.rules.model.play import Target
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


class Start(Body, frozen=True):
    """A role for each seat, in any order: the server shuffles. `pace` is for a game without a game master."""

    roles: Annotated[tuple[RoleName, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    additional_cards: tuple[NewCard, ...] = ()
    options: AskedOptions = AskedOptions()
    has_game_master: bool = False
    pace: Pace = Pace()

    def gathering(self, lobby: Lobby) -> Gathering:
        guests = lobby.guests
        if len(guests) != len(self.roles):
            raise Denial(
                "BAD_REQUEST",
                phrase(
                    "The table has {count} players, but the deck {cards} cards.",
                    count=len(guests),
                    cards=len(self.roles),
                ),
            )
        entrants = tuple(Entrant(guest.name, role) for guest, role in zip(guests, self.roles, strict=True))
        return Gathering(
            Deal(entrants, tuple(card.role for card in self.additional_cards), self.options.merged()),
            player_ids=tuple(guest.id for guest in guests),
            bots=tuple(seat for seat, guest in enumerate(guests) if guest.is_bot),
            pace=None if self.has_game_master else self.pace,
        )


class NewHolder(Body, frozen=True):
    to: Literal["phone", "bot"] = "phone"


class ClockChange(Body, frozen=True):
    """`step` is the `stepNumber` that it is meant for. At any other it is 409."""

    change: Literal["pause", "resume", "extend", "skip"]
    step: int | UnsetType = UNSET
