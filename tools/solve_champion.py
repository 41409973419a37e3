"""Solves Capture the Code for the house bot `champion`:  python tools/solve_champion.py  (it needs SciPy).

A match is a zero-sum stochastic game. Players of a side are alike and the fallen rise after a round, so a position is
only how many are ready on each side, and who has the flag. A plan says how many players do what, and draws their
targets by chance. Shapley's value iteration then solves one matrix game for each position and lead, by linear
programming.

The prize is the win and not the points, because a side that leads can stall by pushing everyone over. To keep the game
small, leads are counted only up to `LONGEST_LEAD`, and each round is the last with the same small chance.
"""

import json
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb, prod
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_array

from parlour.games.capture.rules import champion
from parlour.games.capture.rules.champion import LARGEST_SOLVED, LONGEST_LEAD, Plan

LAST_ROUND = 0.02

Position: TypeAlias = tuple[bool, int, int]
"""Whether the first side has the flag, which is otherwise loose, and how many are ready on each side."""
Outcome: TypeAlias = tuple[int, int, int]
"""Who has the flag after a round (1 the first side, -1 the second, 0 nobody), and how many are then ready."""


def attacks(size: int, ours: int, theirs: int, *, held: bool) -> Iterator[Plan]:
    for push, pin in product(range(theirs + 1), range(size - theirs + 1)):
        spare = ours - push - pin
        for flag, needed in {"keep": 1, "pass": 2, "drop": 1, "push": 0}.items() if held else [("keep", 0)]:
            if spare >= needed and (flag != "push" or push + pin):
                yield Plan(flag, push=push, pin=pin)  # type: ignore[arg-type]


def defences(size: int, ours: int, theirs: int) -> Iterator[Plan]:
    for tackle, push, pin in product((0, 1), range(theirs), range(size - theirs + 1)):
        spare = ours - tackle - push - pin
        most = 0 if tackle else spare  # a holder who is tackled neither keeps the flag nor throws it
        for grap, mark, screen in product(range(most + 1), repeat=3):
            if grap + mark + screen <= spare and (not mark or push < theirs - 1) and (not screen or size > 1):
                yield Plan(tackle=tackle, push=push, pin=pin, grap=grap, mark=mark, screen=screen)


@cache
def hits(pushes: int, everyone: int, *groups: int) -> list[tuple[tuple[int, ...], float]]:
    """The odds of how many in each group are pushed, when the targets are drawn among everyone."""
    others = everyone - sum(groups)
    return [
        (counts, prod(map(comb, groups, counts)) * comb(others, pushes - sum(counts)) / comb(everyone, pushes))
        for counts in product(*(range(group + 1) for group in groups))
        if 0 <= pushes - sum(counts) <= others
    ]


def watchers(grappers: int, targets: int) -> list[tuple[int, float]]:
    """The odds of how many grap one of the targets, over which they spread evenly."""
    each, extra = divmod(grappers, targets or 1)
    return [(each, 1 - extra / targets), (each + 1, extra / targets)] if extra else [(each, 1)]


def outcomes(size: int, position: Position, one: Plan, other: Plan) -> dict[Outcome, float]:
    held, ours, theirs = position
    holder_falls = held and (one.flag == "push" or other.tackle > 0)
    our_pushers = one.push + one.pin - (one.flag == "push")  # of the holder's mates
    our_catchers = ours - held - our_pushers
    their_pushers = other.tackle + other.push + other.pin
    their_catchers = theirs - their_pushers - other.grap - other.mark - other.screen
    threats = {"pass": (other.mark, ours - 1 - other.push), "drop": (other.screen, size)}.get(one.flag, (other.grap, 1))
    odds: dict[Outcome, float] = {}
    for grappers, how_watched in watchers(*threats):
        for ((pushers_hit, grappers_hit, catchers_hit), their_odds), ((ours_hit,), our_odds) in product(
            hits(one.push, theirs, their_pushers, grappers, their_catchers), hits(other.push, ours - held, our_catchers)
        ):
            standing = (ours - our_pushers - ours_hit - holder_falls, theirs - their_pushers - one.push + pushers_hit)
            catching = (our_catchers - ours_hit, their_catchers - catchers_hit)
            finders = catching if any(catching) else standing
            loose = {1: finders[0] / sum(finders), -1: finders[1] / sum(finders)} if any(finders) else {0: 1.0}
            contested = {-1: 1.0} if grappers > grappers_hit else loose if one.flag == "drop" else {1: 1.0}
            astray = 1 if holder_falls or not held else ours_hit / our_catchers if one.flag == "pass" else 0
            ready = (size - ours + standing[0] - other.pin, size - theirs + standing[1] - one.pin)
            for share, sides in ((astray, loose), (1 - astray, contested)):
                for side, chance in sides.items():
                    if weight := how_watched * their_odds * our_odds * share * chance:
                        odds[side, *ready] = odds.get((side, *ready), 0) + weight
    return odds


def plans(size: int, position: Position) -> tuple[list[Plan], list[Plan]]:
    held, ours, theirs = position
    others = defences(size, theirs, ours) if held else attacks(size, theirs, ours, held=False)
    return list(attacks(size, ours, theirs, held=held)), list(others)


def maximin(payoffs: Any) -> float:
    """The most that the rows of a matrix game can be sure of."""
    rows, columns = payoffs.shape
    limits = np.hstack([-payoffs.T, np.ones((columns, 1))])
    bounds = [(0, None)] * rows + [(None, None)]
    return -linprog([0] * rows + [-1], limits, np.zeros(columns), [[1] * rows + [0]], [1], bounds).fun


def best_mix(choices: list[Plan], payoffs: Any) -> list[tuple[float, Plan]]:
    """Of the strategies that are sure of that, the one that gains most from mistakes.

    At level scores, stalling is often one of them, and would draw 0-0 with the weakest opponent.
    """
    rows, columns = payoffs.shape
    floor = np.full(columns, maximin(payoffs) - 1e-4)
    shares = linprog(-payoffs.mean(axis=1), -payoffs.T, -floor, [[1] * rows], [1]).x
    return [(round(share, 2), plan) for plan, share in zip(choices, shares, strict=True) if share > 0.005]


def transitions(size: int, position: Position, ends: dict[Outcome, int]) -> tuple[list[Plan], list[Plan], Any]:
    """Both sides' plans, and for each pair of them the odds of each outcome."""
    rows, columns = plans(size, position)
    cells = [
        (chance, at, ends[end])
        for at, pair in enumerate(product(rows, columns))
        for end, chance in outcomes(size, position, *pair).items()
    ]
    chances, *places = zip(*cells, strict=True)
    return rows, columns, coo_array((chances, places), (len(rows) * len(columns), len(ends))).tocsr()


def solve(size: int) -> Iterator[tuple[str, list[tuple[float, Plan]]]]:
    counts = list(product(range(size + 1), repeat=2))
    positions = [(held, *ready) for held in (True, False) for ready in counts if ready[0] or not held]
    ends = {end: at for at, end in enumerate((side, *ready) for side in (1, -1, 0) for ready in counts)}
    games = {position: transitions(size, position, ends) for position in positions}
    leads = range(-LONGEST_LEAD, LONGEST_LEAD + 1)
    values = {(lead, *position): lead / (LONGEST_LEAD + 1) for lead in leads for position in positions}

    def worth(lead: int, side: int, ours: int, theirs: int) -> float:
        lead = max(-LONGEST_LEAD, min(lead + side, LONGEST_LEAD))
        later = (
            -values.get((-lead, True, theirs, ours), 0) if side < 0 else values.get((lead, side > 0, ours, theirs), 0)
        )
        return LAST_ROUND * np.sign(lead) + (1 - LAST_ROUND) * later

    def matrices() -> Iterator[tuple[int, Position, Any]]:
        for lead in leads:
            worths = np.array([worth(lead, *end) for end in ends])
            for position, (rows, _, odds) in games.items():
                yield lead, position, (odds @ worths).reshape(len(rows), -1)

    # A lead with everyone up, or everyone down, is kept to the end. Starting from that saves hundreds of sweeps.
    values |= {at: np.sign(at[0]) for at in values if at[2:] in ((size, size), (0, 0))}
    change = 1.0
    while change > 5e-4:
        before = dict(values)
        for lead, position, matrix in matrices():
            values[lead, *position] = maximin(matrix)
        change = max(abs(value - before[at]) for at, value in values.items())

    for lead, (held, ours, theirs), matrix in matrices():
        rows, columns, _ = games[held, ours, theirs]
        if ours:
            yield champion.key(size, lead, "ours" if held else "loose", ours, theirs), best_mix(rows, matrix)
        if held and theirs:
            yield champion.key(size, -lead, "theirs", theirs, ours), best_mix(columns, -matrix.T)


if __name__ == "__main__":
    book = [entry for size in range(1, LARGEST_SOLVED + 1) for entry in sorted(solve(size))]
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(mixed, separators=(',', ':'))}" for key, mixed in book)
    Path(champion.__file__).with_suffix(".json").write_text(f"{{\n{lines}\n}}\n")
