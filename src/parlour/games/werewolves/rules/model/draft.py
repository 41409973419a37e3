"""The village while one play is worked out."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from parlour.games.werewolves.rules.model.names import AttributeName, RoleName, Seat, VoteResult
from parlour.games.werewolves.rules.model.play import Escape, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Death, Player
from parlour.games.werewolves.rules.model.village import Due, Village

Defence: TypeAlias = Callable[["Draft", Player, Blow], bool]
"""Says whether it saves this player from this blow, and pays whatever that costs."""

Consequence: TypeAlias = Callable[["Draft", Player, Blow], None]
"""Does whatever follows from this player's death."""


class Draft:
    """The only mutable thing in the rules. It lives for one play; `village` is always a frozen, current state."""

    def __init__(
        self, village: Village, defences: Sequence[tuple[RoleName, Defence]], consequences: Sequence[Consequence]
    ) -> None:
        self.village = village
        self.due = village.due
        self.actors = village.actors()
        self._defences = defences
        self._consequences = consequences
        self.is_twilight = False
        """Whether the play itself is over, and a dawn or a dusk is under way."""

        # For the record
        self.targets: tuple[Target, ...] = ()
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

    def remember(self, **fields: object) -> None:
        self.change(memory=replace(self.village.memory, **fields))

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
        for role, defends in self._defences:
            if defends(self, victim, blow):
                self.escapes.append(Escape(seat, blow, role))
                return False

        self.deaths.append(seat)
        if not victim.is_revealed:
            self.reveals.append(seat)
        self.change_player(
            seat,
            death=Death(blow.by, blow.of, self.village.turn, self.village.phase),
            attributes=tuple(attribute for attribute in victim.attributes if attribute.phases_left is None),
        )
        for follow in self._consequences:
            follow(self, self.village.players[seat], blow)
        return True
