"""A bot that makes any legal choice at random: the yardstick for the sensible one."""

from random import Random

from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.table.state import Choice
from parlour.games.werewolves.rules.table.views import SeatView


def choose(view: SeatView, random: Random) -> Choice:
    ask = view.ask
    assert ask is not None, "bots answer only when they are asked"
    if ask.takes == "side":
        return Choice(ask.action, side=random.choice(ask.sides))
    if ask.takes == "card":
        return Choice(ask.action, card=random.choice(ask.cards)[0])
    if ask.action == "use-potion":
        potions = [Target(seat, life_potion=True) for seat in ask.may_heal]
        potions += [Target(seat, death_potion=True) for seat in random.sample(ask.may_poison, bool(ask.may_poison))]
        return Choice(ask.action, targets=random.choice([(), *((potion,) for potion in potions)]))
    count = min(max(ask.least, 1), ask.most, len(ask.targets))
    return Choice(ask.action, targets=tuple(map(Target, random.sample(ask.targets, count))))
