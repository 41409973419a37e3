"""Looks for a simple bot that beats the house bot `champion`:  python -m bench.capture_champion [PLAYERS]

A simple bot has one plan for attack and one for defence, and may push everyone over once it leads. Each plays a few
games on the real rules, and the best few play again, so that luck in the first games doesn't count.
"""

import sys
from collections import Counter
from itertools import product
from typing import get_args

from parlour.core.local import BaseLocalMatch
from parlour.games.capture.rules import COMPETITION, HouseBot, Settings, house
from parlour.games.capture.rules.champion import Plan
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.moves import Fixture

TRIAL_GAMES, FINALISTS, FINAL_GAMES = 8, 6, 200


def simple_bots(size):
    counts = sorted({0, size // 2, size})
    attacks = [Plan(flag, push=count) for flag in ("keep", "pass", "drop", "push") for count in counts]
    defences = [
        *(Plan(tackle=1, push=count) for count in counts),
        Plan(tackle=1, pin=size // 2),
        Plan(grap=1, mark=size - 1),
        Plan(grap=size // 2, push=size // 2),
    ]
    return list(product(attacks, defences, (False, True)))


def as_house_bot(attack, defence, stalls):
    def orders(position):
        teams, side = position.view.scoreboard.teams, position.view.side
        if stalls and teams[side].score > teams[1 - side].score and len(position.ours) >= len(position.theirs):
            return house._carry_out(Plan("push", tackle=1, push=len(position.theirs)), position)
        return house._carry_out(defence if position.holder and not position.we_hold else attack, position)

    return orders


def series(rival, size, seeds):
    """The champion's wins, draws and losses."""
    if not isinstance(rival, str):
        house._PLANS["simple"], rival = as_house_bot(*rival), "simple"
    teams, winners = (Team("a", "a", house="champion"), Team("b", "b", house=rival)), Counter()
    for seed in seeds:
        match = BaseLocalMatch(COMPETITION, Fixture("bench", teams, Settings(sealed=True), size, 0), seed)
        while match.wait():
            pass
        winners[match.state.winner] += 1
    return winners["a"], winners[None], winners["b"]


def main(size):
    def margin(rival):
        won, _, lost = series(rival, size, range(TRIAL_GAMES))
        return won - lost, -lost

    def brief(plan):
        return " ".join(f"{name}={value}" for name, value in plan._asdict().items() if value not in (0, "keep"))

    rivals = simple_bots(size)
    print(f"{len(rivals)} simple bots, {size} a side. The champion's wins, draws and losses:")
    # Those that push everyone over from the start draw 0-0 with any bot, and would only fill the final.
    rivals = [rival for rival in rivals if rival[0] != Plan("push", push=size)]
    for rival in [*get_args(HouseBot)[:-1], *sorted(rivals, key=margin)[:FINALISTS]]:
        name = rival if isinstance(rival, str) else f"[{brief(rival[0])}] [{brief(rival[1])}] stalls={rival[2]}"
        print(series(rival, size, range(TRIAL_GAMES, TRIAL_GAMES + FINAL_GAMES)), name, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
