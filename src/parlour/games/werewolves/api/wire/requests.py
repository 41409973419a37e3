"""What clients send in a body. Unknown fields are ignored; `null` is not a way to leave one out."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from parlour.core.table_game import Cancel
from parlour.games.werewolves.api.wire.values import WITHOUT_NUL, Id, Name, clean_name
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS, Deal, Entrant
from parlour.games.werewolves.rules.match import Ids, Review
from parlour.games.werewolves.rules.model.names import NOBODY, Action, RoleName, Seat, Side, Source
from parlour.games.werewolves.rules.model.options import AncientOptions, OneToFive, Options, RoleOptions, SheriffOptions
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from parlour.web import Problem

T = TypeVar("T")

_ZERO_TO_FIVE = Meta(ge=0, le=5)


class Body(Struct, frozen=True, rename="camel"):
    pass


class NewPlayer(Body, frozen=True):
    name: Name
    role: RoleName
    position: Annotated[int, Meta(ge=0)] | UnsetType = UNSET


class NewCard(Body, frozen=True):
    role: RoleName
    recipient: Literal["thief"] = field(name="for")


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

    def deal(self) -> Deal:
        entrants = tuple(Entrant(clean_name(one.name), one.role, _or_none(one.position)) for one in self.players)
        return Deal(entrants, tuple(card.role for card in self.additional_cards), self.options.merged())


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

    def play(self, ids: Ids) -> Play:
        """Ids that the game doesn't have get numbers past its last seat or card, for the rules to refuse in turn."""
        seats = {player: seat for seat, player in enumerate(ids.players)}

        def seat(player: str | UnsetType) -> Seat:
            return NOBODY if player is UNSET else seats.setdefault(player, len(seats))

        def target(asked: AskedTarget) -> Target:
            return Target(
                seat(asked.player),
                life_potion=asked.has_drank_life_potion or asked.potion.life,
                death_potion=asked.has_drank_death_potion or asked.potion.death,
                infected=asked.is_infected,
            )

        def ballot(asked: AskedVote) -> Ballot:
            return Ballot(seat(asked.voter), seat(asked.choice))

        return Play(
            self.source,
            self.action,
            targets=None if self.targets is UNSET else tuple(map(target, self.targets)),
            ballots=None if self.votes is UNSET else tuple(map(ballot, self.votes)),
            side=_or_none(self.side),
            card=None if self.card is UNSET else (*ids.cards, self.card).index(self.card),
            judge_requests_vote=self.does_judge_request_another_vote,
        )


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
