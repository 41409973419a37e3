"""Random tables and moves from phones, legal or not."""

from random import Random

from msgspec.structs import replace

from parlour.core import Chance, Refusal
from parlour.core.table_game import HOST, Clock, HandOver, viewer_at
from parlour.games.werewolves.rules.bots import careless
from parlour.games.werewolves.rules.game import WEREWOLVES, Gathering
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.table.asking import respondents
from parlour.games.werewolves.rules.table.state import Pace
from parlour.games.werewolves.rules.table.views import seat_view
from tests.games.werewolves import random_play


def random_gathering(random):
    deal = random_play.random_deal(random, size=random.choice([4, 5, 6, 8, 12]))
    seats = range(len(deal.entrants))
    bots = tuple(seat for seat in seats if random.random() < 0.3)
    return Gathering(deal, tuple(map(str, seats)), bots, random.choice([None, Pace(), Pace()]))


def random_move(state, random):
    """An actor and a move, or None to let the clock run out."""
    seats, luck = range(len(state.ids.players)), random.random()
    if luck < 0.25 and WEREWOLVES.deadline(state):
        return None
    if luck > 0.97 or state.table.paused_at:
        change = random.choice(["pause", "resume", "resume", "extend", "skip"])
        return HOST, random.choice([Clock(change), HandOver(random.choice(seats), to_bot=random.random() < 0.3)])
    if luck > 0.8 and not state.table.pace:
        return MASTER, random_play.random_move(WEREWOLVES.view(state, MASTER), random)
    seat = random.choice(random.choice([respondents(state.village, state.table.open_step) or seats] * 3 + [seats]))
    view = seat_view(state, seat)
    if view.ask is None:
        return viewer_at(seat), Choice("vote")
    choice = careless.choose(view, random)
    if ("infect" in view.ask.target_extras or random.random() < 0.02) and random.random() < 0.5:
        choice = replace(choice, targets=tuple(Target(target.seat, ("infect",)) for target in choice.targets or ()))
    return viewer_at(seat), replace(choice, extras=random_play.some(view.ask.extras, 0.5, random))


def steps_of_a_game(seed):
    random, chance, now = Random(seed), Chance(str(seed).encode()), 1
    step = WEREWOLVES.setup(random_gathering(random), now, chance)
    yield step
    for _ in range(20_000):
        if step.state.status != "playing":
            return
        try:
            if move := random_move(step.state, random):
                step = WEREWOLVES.apply(step.state, *move, now, chance)
            else:
                now = WEREWOLVES.deadline(step.state)
                step = WEREWOLVES.expire(step.state, now, chance)
        except Refusal:
            assert move, "a deadline is never refused"
        else:
            yield step
    raise AssertionError(f"game {seed} does not end")
