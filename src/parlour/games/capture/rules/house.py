"""The house bots. Each decides for its whole team from that team's view, which is what free looks would show it."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeAlias

from parlour.games.capture.rules.ground import AIMED, Action, HouseBot, PlayerId, Stance
from parlour.games.capture.rules.views import Sighting, View

Order: TypeAlias = tuple[Action, PlayerId | None]
Orders: TypeAlias = dict[PlayerId, Order]

_ANY_ACTION: Final = (Action.CATCH, Action.GRAP, Action.PUSH, Action.PASS, Action.NOTHING)


class _Position:
    def __init__(self, view: View, random: Random) -> None:
        self.random = random
        self.everyone = [player for player in view.players if player.stance is not Stance.UNKNOWN]
        ready = [player for player in self.everyone if player.stance is Stance.READY]
        self.ours = [player for player in ready if player.side == view.side]
        self.theirs = [player for player in ready if player.side != view.side]
        self.holder = next((player for player in ready if player.has_flag), None)
        self.we_hold = self.holder is not None and self.holder.side == view.side
        random.shuffle(self.ours)
        random.shuffle(self.theirs)

    def all_do(self, action: Action, target: Sighting | None = None) -> Orders:
        return {player.id: (action, target.id if target else None) for player in self.ours}

    def mates(self) -> list[Sighting]:
        """Of the holder. The first is the one whom he passes to."""
        return [player for player in self.ours if player is not self.holder]


def _random(position: _Position) -> Orders:
    """Anything that is allowed."""
    orders: Orders = {}
    for player in position.ours:
        others = [other.id for other in position.everyone if other is not player]
        action = position.random.choice(_ANY_ACTION) if others else Action.CATCH
        orders[player.id] = action, position.random.choice(others) if action in AIMED else None
    return orders


def _grabber(position: _Position) -> Orders:
    """All grap the holder, or else stand ready to catch."""
    if position.holder is None or position.we_hold:
        return position.all_do(Action.CATCH)
    return position.all_do(Action.GRAP, position.holder)


def _passer(position: _Position) -> Orders:
    """Also passes to a catching mate, so that a grap finds empty hands."""
    orders = _grabber(position)
    if position.holder and position.we_hold and (mates := position.mates()):
        orders[position.holder.id] = Action.PASS, mates[0].id
    return orders


def _cover(position: _Position) -> Orders:
    """Also graps every opponent, the holder first, so that a pass is intercepted."""
    orders = _passer(position)
    if position.holder and not position.we_hold:
        marks = sorted(position.theirs, key=lambda player: not player.has_flag)
        orders |= {player.id: (Action.GRAP, mark.id) for player, mark in zip(position.ours, marks, strict=False)}
    return orders


def _shield(position: _Position) -> Orders:
    """Also pushes opponents over with the players that a pass leaves spare, so that few are left to intercept it."""
    orders = _cover(position)
    if position.we_hold:
        spare = position.mates()[1:]
        orders |= {player.id: (Action.PUSH, other.id) for player, other in zip(spare, position.theirs, strict=False)}
    return orders


_PLANS: Final[dict[HouseBot, Callable[[_Position], Orders]]] = {
    "random": _random,
    "grabber": _grabber,
    "passer": _passer,
    "cover": _cover,
    "shield": _shield,
}


def house_orders(bot: HouseBot, view: View, random: Random) -> Orders:
    fallen = (Stance.BANNED, Stance.ON_GROUND)
    getting_up: Orders = {
        player.id: (Action.GETREADY, None)
        for player in view.players
        if player.side == view.side and player.stance in fallen
    }
    return getting_up | _PLANS[bot](_Position(view, random))
