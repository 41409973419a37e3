"""The book of the house bot `champion`: a mixed strategy for each position and lead.

tools/solve_champion.py writes it.
"""

from functools import cache
from importlib.resources import files
from itertools import product
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

import msgspec

LARGEST_SOLVED: Final = 6
LONGEST_LEAD: Final = 3

Possession: TypeAlias = Literal["ours", "theirs", "loose"]


class Plan(NamedTuple):
    """How many of the ready players do what. The rest catch."""

    flag: Literal["keep", "pass", "drop", "push"] = "keep"
    """What our holder does. He drops it by passing to an opponent, or by being one of the pushers."""
    push: int = 0
    """A ready opponent who has no flag."""
    pin: int = 0
    """Push an opponent who is down, so that he stays there."""
    tackle: int = 0
    """Push their holder."""
    grap: int = 0
    """Their holder."""
    mark: int = 0
    """Grap his mates, in case of a pass."""
    screen: int = 0
    """Grap our own players, in case of a drop."""


def key(size: int, lead: int, flag: Possession, ours: int, theirs: int) -> str:
    return f"{size} {lead:+} {flag} {ours} {theirs}"


def plan_for(size: int, flag: Possession, ours: int, theirs: int, lead: int, random: Random) -> Plan:
    """`ours` and `theirs` count those who are ready. A larger team plays as the largest in the book, scaled up."""
    if not ours:
        return Plan()
    solved = min(size, LARGEST_SOLVED)
    our_part, their_part = _shrunk(ours, theirs, size, solved)
    # Far behind, the book expects a stall and has no hope. An opponent who got so far ahead is not stalling.
    lead = 0 if lead < -LONGEST_LEAD else min(lead, LONGEST_LEAD)
    shares, plans = zip(*_book()[key(solved, lead, flag, our_part, their_part)], strict=True)
    plan: Plan = random.choices(plans, shares)[0]
    if size == solved:
        return plan

    def scaled(count: int, part: int, whole: int) -> int:
        return round(count * whole / part) if count else 0

    holder = flag == "theirs"
    return plan._replace(
        push=scaled(plan.push, their_part - holder, theirs - holder),
        pin=scaled(plan.pin, our_part, ours),
        grap=scaled(plan.grap, our_part, ours),
        mark=scaled(plan.mark, our_part, ours),
        screen=scaled(plan.screen, our_part, ours),
    )


def _shrunk(ours: int, theirs: int, size: int, solved: int) -> tuple[int, int]:
    """The nearest position that agrees on what matters most: who has more up, and whether that is none, one or all."""

    def shape(one: int, other: int, everyone: int) -> tuple[bool, ...]:
        return one < other, one > other, not other, one == everyone, other == everyone, one == 1, other == 1

    def distance(parts: tuple[int, int]) -> tuple[list[bool], float]:
        unlike = [one != other for one, other in zip(shape(*parts, solved), shape(ours, theirs, size), strict=True)]
        return unlike, abs(parts[0] / solved - ours / size) + abs(parts[1] / solved - theirs / size)

    if size == solved:
        return ours, theirs
    return min(product(range(1, solved + 1), range(solved + 1)), key=distance)


@cache
def _book() -> dict[str, list[tuple[float, Plan]]]:
    text = files(__package__).joinpath("champion.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, list[tuple[float, Plan]]])
