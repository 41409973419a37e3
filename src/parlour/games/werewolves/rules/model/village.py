"""The rulebook's whole state, and the questions that rules ask of it."""

from collections.abc import Sequence

from msgspec import Struct

from parlour.core import phrase
from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.model.names import (
    Action,
    AttributeName,
    Phase,
    RoleName,
    Seat,
    Side,
    Source,
    VoteCause,
    Winner,
)
from parlour.games.werewolves.rules.model.options import HouseRules
from parlour.games.werewolves.rules.model.player import Player


class Card(Struct, frozen=True):
    """A spare card, laid out for the thief."""

    role: RoleName
    side: Side
    is_used: bool = False
    recipient: RoleName = "thief"  # the only one that there was, when the first games were stored


class Due(Struct, frozen=True, omit_defaults=True):
    """A play that the game waits for."""

    source: Source
    action: Action
    cause: VoteCause | None = None
    owed_by: Seat | None = None
    """The dead player whose last act it is."""
    tied: tuple[Seat, ...] = ()
    """After a tie, the only players who can be chosen."""
    house_card: int | None = None


class HouseCard(Struct, frozen=True, omit_defaults=True):
    """A card that the game master has made up. He applies its effects by hand."""

    name: str
    text: str
    side: Side
    call_after: Source | None = None
    """If it wakes at night: whose call comes before it, or "all" for it to be the first."""


class Victory(Struct, frozen=True):
    by: Winner | None
    """None when nobody is left to win."""
    winners: tuple[Seat, ...] = ()


class Village(Struct, frozen=True, dict=True):
    """It never changes, so what is worked out from it is remembered with it."""

    options: HouseRules
    players: tuple[Player, ...]
    """By seat."""
    cards: tuple[Card, ...] = ()
    turn: int = 1
    phase: Phase = "night"
    tick: int = 1
    """The number of the next play."""
    owed: tuple[Due, ...] = ()
    """The day's plays, and those that a death or a tie brought about."""
    calls: tuple[Due, ...] = ()
    """The night's calls that are still to come. They wait for what is owed."""
    called: tuple[Due, ...] = ()
    """Tonight's calls that have been answered."""
    victory: Victory | None = None
    dying: tuple[Seat, ...] = ()
    """The deaths that wait, in their order, for the play that interrupts them."""
    interrupter: Seat | None = None
    """Who makes that play. Nobody does where it is called only so as not to show that nobody can."""
    hides_interrupter: bool = False
    house_cards: tuple[HouseCard, ...] = ()

    @property
    def waiting(self) -> tuple[Due, ...]:
        return self.owed + self.calls

    @property
    def due(self) -> Due:
        """The play that comes next. A game that goes on always has one."""
        return (self.owed or self.calls)[0]

    @property
    @remembered
    def living(self) -> Sequence[Player]:
        return [player for player in self.players if player.death is None]

    @property
    @remembered
    def names(self) -> Sequence[str]:
        return [player.name for player in self.players]

    def is_alive(self, seat: Seat) -> bool:
        """False too for a seat that the table doesn't have."""
        return 0 <= seat < len(self.players) and self.players[seat].death is None

    def why_absent(self, seat: Seat) -> str | None:
        """Words for a refusal, unless a living player has this seat."""
        if self.is_alive(seat):
            return None
        if 0 <= seat < len(self.players):
            return phrase("{name} is dead", name=self.players[seat].name)
        return phrase("no such player is in this game")

    def house_card_of(self, player: Player) -> HouseCard | None:
        return None if player.house_card is None else self.house_cards[player.house_card]

    def house_card_name(self, player: Player) -> str | None:
        card = self.house_card_of(player)
        return card.name if card else None

    def side(self, side: Side) -> tuple[Seat, ...]:
        """All who are on this side now, dead or alive."""
        return tuple(player.seat for player in self.players if player.side == side)

    def player_with_card(self, role: RoleName) -> Player | None:
        """The living player who holds this role now."""
        for player in self.players:
            if player.role == role and player.death is None:
                return player
        return None

    def player_with_power(self, role: RoleName) -> Player | None:
        """The living player who holds this role now, unless he has lost its power."""
        player = self.player_with_card(role)
        return player if player and player.wields(role) else None

    def players_with_attribute(self, name: AttributeName) -> list[Player]:
        """The living players who have this attribute."""
        return [player for player in self.players if player.attributes and player.death is None and player.has(name)]

    def members(self, source: Source) -> list[Player]:
        """The living players who go by this name."""
        match source:
            case "all":
                return list(self.living)
            case "villagers" | "werewolves":
                return [player for player in self.players if player.side == source and player.death is None]
            case "lovers":
                return self.players_with_attribute("in-love")
            case "sheriff" | "charmed":
                return self.players_with_attribute(source)
            case _:
                return [player for player in self.players if player.role == source and player.death is None]

    def members_for(self, due: Due) -> list[Player]:
        if due.house_card is None:
            return self.members(due.source)
        return [player for player in self.living if player.house_card == due.house_card]

    @remembered
    def actors(self) -> tuple[Seat, ...]:
        """Who makes the play that is due."""
        due = self.due
        if self.dying:
            return () if self.interrupter is None else (self.interrupter,)
        if due.owed_by is not None:
            return (due.owed_by,)
        return tuple([player.seat for player in self.members_for(due)])

    def leftwards(self, seat: Seat) -> list[Player]:
        """The other living players, from this seat's left neighbour round to its right one."""
        return [player for player in self.players[seat + 1 :] + self.players[:seat] if player.death is None]

    def neighbours(self, seat: Seat) -> list[Player]:
        """The nearest living players, left then right, each once."""
        others = self.leftwards(seat)
        return others if len(others) <= 2 else [others[0], others[-1]]
