"""The house bots. Each decides for its whole team from that team's view, which is what free looks would show it."""

from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from typing import Final, TypeAlias

from parlour.games.capture.rules.champion import Plan, Possession, plan_for
from parlour.games.capture.rules.ground import AIMED, Action, HouseBot, PlayerId, Stance
from parlour.games.capture.rules.views import Sighting, View

Order: TypeAlias = tuple[Action, PlayerId | None]
Orders: TypeAlias = dict[PlayerId, Order]

_ANY_ACTION: Final = (Action.CATCH, Action.GRAP, Action.PUSH, Action.PASS, Action.NOTHING)


class _Position:
    def __init__(self, view: View, random: Random) -> None:
        self.view, self.random = view, random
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


def _champion(position: _Position) -> Orders:
    """Draws a plan from the solution of the game."""
    view = position.view
    size = max(sum(player.side == side for player in position.everyone) for side in (0, 1))
    flag: Possession = "loose" if position.holder is None else "ours" if position.we_hold else "theirs"
    lead = sum(team.score if side == view.side else -team.score for side, team in enumerate(view.scoreboard.teams))
    return _carry_out(plan_for(size, flag, len(position.ours), len(position.theirs), lead, position.random), position)


def _carry_out(plan: Plan, position: _Position) -> Orders:
    """With targets drawn by chance, and as far as there are players for it."""
    holder, orders, free = position.holder, position.all_do(Action.CATCH), position.mates()
    everyone = position.random.sample(position.everyone, len(position.everyone))
    opponents = [player for player in everyone if player.side != position.view.side]
    standing = [player for player in position.theirs if player is not holder]
    fallen = [player for player in opponents if player.stance is not Stance.READY]
    their_holder = [holder] if holder and not position.we_hold else []
    if holder and position.we_hold:
        if plan.flag == "push":
            free.insert(0, holder)
        elif plan.flag == "pass" and free:
            orders[holder.id] = Action.PASS, free.pop().id
        elif plan.flag == "drop" and opponents:
            orders[holder.id] = Action.PASS, opponents[0].id

    def assign(action: Action, targets: list[Sighting], count: int) -> None:
        for target in islice(cycle(targets), count):
            if player := next((one for one in free if one is not target), None):
                free.remove(player)
                orders[player.id] = action, target.id

    pushed = their_holder[: plan.tackle] + standing[: plan.push] + fallen[: plan.pin]
    assign(Action.PUSH, pushed, len(pushed))
    assign(Action.GRAP, their_holder, plan.grap)
    assign(Action.GRAP, standing[plan.push :], plan.mark)
    assign(Action.GRAP, [player for player in everyone if player.side == position.view.side], plan.screen)
    return orders


_PLANS: Final[dict[HouseBot, Callable[[_Position], Orders]]] = {
    "random": _random,
    "grabber": _grabber,
    "passer": _passer,
    "cover": _cover,
    "shield": _shield,
    "champion": _champion,
}


def house_orders(bot: HouseBot, view: View, random: Random) -> Orders:
    fallen = (Stance.BANNED, Stance.ON_GROUND)
    getting_up: Orders = {
        player.id: (Action.GETREADY, None)
        for player in view.players
        if player.side == view.side and player.stance in fallen
    }
    return getting_up | _PLANS[bot](_Position(view, random))
