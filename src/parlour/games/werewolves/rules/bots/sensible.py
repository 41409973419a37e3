"""A bot that plays to win: a tactic for each thing that a seat can be asked."""

from collections.abc import Callable
from random import Random
from typing import Final

from parlour.games.werewolves.rules.bots import by_day, by_night, careless
from parlour.games.werewolves.rules.table.asking import Ask
from parlour.games.werewolves.rules.table.state import Choice, SeatAction
from parlour.games.werewolves.rules.table.views import SeatView

_TACTICS: Final[dict[SeatAction, Callable[[SeatView, Ask, Random], Choice]]] = {
    "elect-sheriff": by_day.entrust,
    "delegate": by_day.entrust,
    "choose-model": by_day.entrust,
    "vote": by_day.vote,
    "settle-votes": by_day.strike,
    "shoot": by_day.strike,
    "suspect": by_day.strike,
    "meet-each-other": by_day.strike,
    "ban-voting": by_day.ban_voting,
    "choose-card": by_night.choose_card,
    "choose-side": by_night.choose_side,
    "charm": by_night.charm,
    "look": by_night.look,
    "sniff": by_night.sniff,
    "mark": by_night.mark,
    "protect": by_night.protect,
    "eat": by_night.eat,
    "use-potion": by_night.use_potion,
}


def choose(view: SeatView, random: Random) -> Choice:
    """A legal answer to what the seat is asked: at random, for a play that has no tactic."""
    ask = view.ask
    assert ask is not None, "bots answer only when they are asked"
    tactic = _TACTICS.get(ask.action)
    return tactic(view, ask, random) if tactic and ask.takes != "nothing" else careless.choose(view, random)
