"""A bot that makes any legal choice at random: the yardstick for the sensible one."""

from random import Random

from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.table.views import SeatView


def choose(view: SeatView, random: Random) -> Choice:
    ask = view.ask
    assert ask is not None, "bots answer only when they are asked"
    if ask.takes == "side":
        return Choice(ask.action, side=random.choice(ask.sides))
    if ask.takes == "card":
        return Choice(ask.action, card=random.choice(ask.cards)[0] if ask.cards else None)
    if ask.needs_extra:
        targets = [Target(random.choice(seats), (name,)) for name, seats in ask.target_extras.items()]
        return Choice(ask.action, targets=random.choice([(), *((target,) for target in targets)]))
    return ask.at(*random.sample(ask.targets, min(max(ask.least, 1), ask.most, len(ask.targets))))
