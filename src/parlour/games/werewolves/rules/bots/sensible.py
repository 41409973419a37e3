"""A bot that plays to win, by the tactic that each power declares."""

from random import Random

from msgspec.structs import replace

from parlour.games.werewolves.rules.bots import careless
from parlour.games.werewolves.rules.bots.bot import Bot
from parlour.games.werewolves.rules.model.declarations import strikes
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.order import EXTRAS, POWERS
from parlour.games.werewolves.rules.table.views import SeatView


def choose(view: SeatView, random: Random) -> Choice:
    """A legal answer to what the seat is asked: at random, for a play that has no tactic."""
    bot = Bot(view, random)
    ask, power = bot.ask, POWERS.get((bot.ask.source, bot.ask.action))
    tactic = strikes if ask.action == "suspect" else power and power.tactic
    if not tactic or ask.takes == "nothing":
        return careless.choose(view, random)
    choice = tactic(bot, ask)
    if ask.target_extras and not ask.needs_extra:
        added = tuple(name for name in ask.target_extras if EXTRAS[name].is_wanted(bot))
        choice = replace(choice, targets=tuple(Target(target.seat, added) for target in choice.targets or ()))
    return (
        replace(choice, extras=tuple(name for name in ask.extras if EXTRAS[name].is_wanted(bot)))
        if ask.extras
        else choice
    )
