"""The village while one play is worked out."""

# ruff: noqa: N802
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from msgspec.structs import replace

from parlour.games.werewolves.rules.model.names import AttributeName, RoleName, Seat, Side, VoteResult
from parlour.games.werewolves.rules.model.play import Ballot, Escape, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Death, Player
from parlour.games.werewolves.rules.model.village import Card, Due, Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.model.declarations import Power, Role

Defence: TypeAlias = Callable[["Draft", Player, Blow], bool]
"""Says whether it saves this player from this blow, and pays whatever that costs."""

Consequence: TypeAlias = Callable[["Draft", Player, Blow], None]
"""Does whatever follows from this player's death."""


class Interruption(NamedTuple):
    """A play that comes between deaths and all that follows from them."""

    due: Due
    player: Callable[[Village], Player | None]
    """Who would make it now."""
    is_in_doubt: Callable[[Village], bool]
    """Whether the village can't know that there is nobody to make it."""


class Order(Protocol):
    """What a play needs of `order.py`, which can't be imported here because it imports the roles."""

    @property
    def ROLES(self) -> Mapping[RoleName, "Role"]: ...
    @property
    def NIGHT(self) -> Sequence["Power"]: ...
    @property
    def DEFENCES(self) -> Sequence[tuple[RoleName, Defence]]: ...
    @property
    def BEFORE_DEATHS_COUNT(self) -> Interruption: ...
    @property
    def AFTER_A_DEATH(self) -> Sequence[Consequence]: ...
    @property
    def ON_JOINING_THE_WOLVES(self) -> Sequence[Callable[["Draft", Player, bool], None]]: ...
    @property
    def EXTRA_VOICES(self) -> Sequence[Callable[["Draft", tuple[Ballot, ...]], list[Seat]]]: ...
    @property
    def TIE_BREAKS(self) -> Sequence[Callable[["Draft", tuple[Seat, ...]], VoteResult | None]]: ...


class Draft:
    """The only mutable thing in the rules. It lives for one play; `village` is always a frozen, current state."""

    def __init__(self, village: Village, order: Order) -> None:
        self.village = village
        self.order = order
        self.due = village.due
        self.actors = village.actors()
        self.is_twilight = False
        """Whether the play itself is over, and a dawn or a dusk is under way."""

        # For the record
        self.targets: tuple[Target, ...] = ()
        self.side: Side | None = None
        self.vote_result: VoteResult | None = None
        self.deaths: list[Seat] = []
        self.reveals: list[Seat] = []
        self.escapes: list[Escape] = []

    def change(self, **fields: object) -> None:
        self.village = replace(self.village, **fields)

    def change_player(self, seat: Seat, **fields: object) -> None:
        players = list(self.village.players)
        players[seat] = replace(players[seat], **fields)
        self.village = replace(self.village, players=tuple(players))

    def spend(self, seat: Seat, what: str) -> None:
        self.change_player(seat, spent=(*self.village.players[seat].spent, what))

    def hand_card(self, seat: Seat, role: RoleName, since: int | None = None) -> None:
        """Give a player another role, with nothing of it used up. By default tonight is his first night with it."""
        since = self.village.turn if since is None else since
        self.change_player(seat, role=role, spent=(), remembers=None, role_since=since, house_card=None)
        self.order.ROLES[role].when_taken(self, seat)

    def use_card(self, index: int) -> Card:
        cards = list(self.village.cards)
        cards[index] = replace(cards[index], is_used=True)
        self.change(cards=tuple(cards))
        return cards[index]

    def join_the_wolves(self, seat: Seat, *, by_own_card: bool) -> None:
        self.change_player(seat, side="werewolves")
        for follow in self.order.ON_JOINING_THE_WOLVES:
            follow(self, self.village.players[seat], by_own_card)

    def single_out(self, seats: Iterable[Seat]) -> None:
        """Record these players as the play's targets, in place of those that it named."""
        self.targets = tuple(map(Target, seats))

    def give(self, seat: Seat, attribute: Attribute) -> None:
        attributes = (*self.village.players[seat].attributes, attribute)
        self.change_player(seat, attributes=attributes, has_had_attributes=True)

    def take(self, seat: Seat, name: AttributeName) -> None:
        kept = tuple(attribute for attribute in self.village.players[seat].attributes if attribute.name != name)
        self.change_player(seat, attributes=kept)

    def reveal(self, seat: Seat) -> None:
        if not self.village.players[seat].is_revealed:
            self.reveals.append(seat)
            self.change_player(seat, is_face_up=True)

    def owe(self, due: Due) -> None:
        """The play caused last is made first, except that the first of a dawn or a dusk keeps its place."""
        owed = list(self.village.owed)
        owed.insert(1 if self.is_twilight else 0, due)
        self.change(owed=tuple(owed))

    def owe_last(self, due: Due) -> None:
        self.change(owed=(*self.village.owed, due))

    def strike(self, seat: Seat, blow: Blow) -> bool:
        """Kill a living player unless something defends him, and say whether he died."""
        victim = self.village.players[seat]
        for role, defends in self.order.DEFENCES:
            if defends(self, victim, blow):
                self.escapes.append(Escape(seat, blow, role))
                return False
        self.deaths.append(seat)
        self.change_player(
            seat,
            death=Death(blow.by, blow.of, self.village.turn, self.village.phase, is_pending=True),
            attributes=tuple(attribute for attribute in victim.attributes if attribute.phases_left is None),
        )
        self.change(dying=(*self.village.dying, seat))
        if not self.is_interrupted:
            self.let_deaths_count()
        return True

    @property
    def is_interrupted(self) -> bool:
        village, interruption = self.village, self.order.BEFORE_DEATHS_COUNT
        return bool(interruption.player(village) or (village.hides_interrupter and interruption.is_in_doubt(village)))

    def let_deaths_count(self) -> None:
        """Reveal each of the dying, and do what follows from his death. Those whom that kills queue anew."""
        dying, interruption = self.village.dying, self.order.BEFORE_DEATHS_COUNT.due
        owed = tuple(due for due in self.village.owed if due != interruption)
        self.change(dying=(), interrupter=None, owed=owed)
        for seat in dying:
            dead = self.village.players[seat]
            assert dead.death is not None
            if not dead.is_face_up:
                self.reveals.append(seat)
            self.change_player(seat, death=replace(dead.death, is_pending=False))
            for follow in self.order.AFTER_A_DEATH:
                follow(self, self.village.players[seat], Blow(dead.death.by, dead.death.of))
