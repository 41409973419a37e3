"""A series' win rates. Seats of one deal win and lose together, so the intervals count deals and not seats."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, stdev
from typing import Any, Final, TypeAlias

from parlour.agents.asking import FAULT_KINDS
from parlour.core.intervals import Z_95, interval
from parlour.series.plan import GameResult, Plan, SeatResult

Json: TypeAlias = dict[str, Any]
Played: TypeAlias = Sequence[tuple[int, SeatResult]]
"""Seats, each with the number of its deal."""

_FEWEST_DEALS_TO_COMPARE: Final = 10


def summary(plan: Plan, game: str, labels: Sequence[str], results: Sequence[GameResult]) -> Json:
    seats = [(plan.deal_of(result.number), seat) for result in results for seat in result.seats]
    by_agent = [[one for one in seats if one[1].agent == agent] for agent in range(len(labels))]
    whole_deals = len(results) // len(labels)
    agents = [_agent(label, played) for label, played in zip(labels, by_agent, strict=True)]
    for agent, played in zip(agents[1:], by_agent[1:], strict=True):
        if whole_deals >= _FEWEST_DEALS_TO_COMPARE:
            agent["againstFirst"] = _difference(played, by_agent[0], whole_deals)
    return {"game": game, "games": len(results), "seats": plan.seats, "seed": plan.seed, "agents": agents}


def rate(played: Played) -> Json:
    """Wilson's interval, for as many independent seats as would vary as much as these do from deal to deal."""
    deals = _by_deal(played).values()
    count, wins = len(played), sum(map(sum, deals))
    if not count:
        return {"seats": 0, "wins": 0}
    share, effective = wins / count, float(len(deals))
    if len(deals) > 1 and (spread := math.fsum((sum(deal) - share * len(deal)) ** 2 for deal in deals)) > 1e-9:
        variance = spread / count**2 * len(deals) / (len(deals) - 1)
        effective = min(max(share * (1 - share) / variance, effective), count)
    return {
        "seats": count,
        "wins": wins,
        "rate": round(share, 4),
        "interval": _rounded(interval(share * effective, effective)),
    }


def _agent(label: str, played: Played) -> Json:
    seats = [seat for _, seat in played]
    counts = {"moves": sum(seat.moves for seat in seats)}
    counts |= {kind: sum(seat.faults.get(kind, 0) for seat in seats) for kind in FAULT_KINDS}
    tokens = {"input": sum(seat.input_tokens for seat in seats), "output": sum(seat.output_tokens for seat in seats)}
    groups = {"bySide": _grouped(played, lambda seat: seat.side), "byRole": _grouped(played, lambda seat: seat.role)}
    return {"name": label, **rate(played), **counts, **groups} | ({"tokens": tokens} if any(tokens.values()) else {})


def _grouped(played: Played, key: Callable[[SeatResult], str | None]) -> Json:
    names = sorted({name for _, seat in played if (name := key(seat))})
    return {name: rate([one for one in played if key(one[1]) == name]) for name in names}


def _difference(played: Played, first: Played, deals: int) -> Json:
    """Paired: on each deal, the two have had the same seats."""
    own, other = _by_deal(played), _by_deal(first)
    gaps = [fmean(own[deal]) - fmean(other[deal]) for deal in range(deals)]
    # The first correction from the normal distribution to Student's, which is within 2% from ten deals on.
    margin = (Z_95 + (Z_95**3 + Z_95) / (4 * (deals - 1))) * stdev(gaps) / math.sqrt(deals)
    mean, margin = fmean(gaps), margin or 3 / deals  # the rule of three, where every deal has gone the same way
    return {"difference": round(mean, 4), "interval": _rounded((max(mean - margin, -1), min(mean + margin, 1)))}


def _by_deal(played: Played) -> dict[int, list[bool]]:
    deals = defaultdict(list)
    for deal, seat in played:
        deals[deal].append(seat.has_won)
    return deals


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 4) for number in numbers]
