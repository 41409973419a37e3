"""Which cell to try when none is safe."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from heapq import nsmallest
from math import fsum, inf
from operator import mul
from typing import Final

from parlour.games.minesweeper.solver.endgame import best_by_search
from parlour.games.minesweeper.solver.fifty_fifties import fifty_fifties
from parlour.games.minesweeper.solver.odds import Odds, supposing
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import OutOfTime

_MOST_ON_FRONTIER: Final = 10
_MOST_INLAND: Final = 8
_COST_OF_LEARNING_NOTHING: Final = 0.4

# These weights were fitted to games in which rival guesses were played out on the same board.
_WORTH_OF_A_RISK_SPARED: Final = 0.9
_COST_OF_NEXT_RISKS: Final = (0.45, 0.35, 0.1)
_COST_OF_DOUBT: Final = 0.026
_COST_OF_A_FRONTIER_NEIGHBOUR: Final = 0.005


def best_guess(position: Position, odds: Odds, deadline: float | None = None) -> int:
    """With the deadline passed, the best of those that were weighed by then."""
    mined = odds.mined(position.undecided)
    best, most = min(mined, key=lambda cell: (mined[cell], cell)), 0.0
    with suppress(OutOfTime):
        if (cell := best_by_search(position, odds, deadline)) is not None:
            return cell
        # A guess in a 50/50 or its walls runs a risk that had to be run anyway.
        lost_anyway = Counter[int]()
        for cells, walls, lost in fifty_fifties(position, odds, deadline):
            if free := [cell for cell in cells if mined[cell] == lost]:
                return min(free)
            lost_anyway.update(dict.fromkeys(cells | walls, lost))
        risks = {cell: count / odds.layouts for cell, count in mined.items()}
        for cell, lost in lost_anyway.items():
            risks[cell] -= _WORTH_OF_A_RISK_SPARED * (lost / odds.layouts)
        frontier = odds.frontier()
        for cell in _candidates(position, frontier, risks):
            worth = 1 - risks[cell] - _COST_OF_A_FRONTIER_NEIGHBOUR * len(frontier.intersection(position.around[cell]))
            worth -= _cost_of_what_follows(position, odds, cell, odds.layouts - mined[cell], worth - most, deadline)
            if worth > most:
                best, most = cell, worth
    return best


def _candidates(position: Position, frontier: set[int], risks: dict[int, float]) -> list[int]:
    """The safest cells, safest first. Among equals, those with the fewest unknown neighbours."""
    inland = position.undecided - frontier

    def ranked(cell: int) -> tuple[float, int, int]:
        return risks[cell], len(inland.intersection(position.around[cell])), cell

    found = nsmallest(_MOST_ON_FRONTIER, map(ranked, frontier))
    found += nsmallest(_MOST_INLAND, (one for one in map(ranked, inland) if one[1] < 8))
    return [cell for *_, cell in sorted(found)]


def _cost_of_what_follows(
    position: Position, odds: Odds, cell: int, free: int, affordable: float, deadline: float | None
) -> float:
    """The risks and the doubt that the cell's number would leave, over the `free` layouts in which it has no mine.

    It gives up once the numbers that are left can hardly bring the cost under what is affordable.
    """
    around = frozenset(position.undecided.intersection(position.around[cell]))
    expected = len(around) * odds.mines / len(position.undecided)
    cost, unweighed, doubt = 0.0, free, _doubt(odds)
    for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
        if not unweighed:
            break
        if cost - _COST_OF_DOUBT * (unweighed / odds.layouts) >= affordable:
            return inf
        after = supposing(odds, cell, (around, number), deadline)
        if after.layouts == free:  # a cell that can show only one number teaches nothing
            return _COST_OF_LEARNING_NOTHING
        if after.layouts:
            risks = nsmallest(len(_COST_OF_NEXT_RISKS), _next_risks(position, cell, after))
            cost += sum(map(mul, _COST_OF_NEXT_RISKS, (risk / odds.layouts for risk in risks)))
            cost += _COST_OF_DOUBT * (_doubt(after) - doubt) * (after.layouts / odds.layouts)
            unweighed -= after.layouts
    return cost


def _doubt(odds: Odds) -> float:
    """The sum of the cells' variances: 1/4 for a cell at even odds, and 0 for one that is settled."""
    groups = [(len(cells), mined) for cells, mined in odds.boxes] + [(odds.inland, odds.inland_mined)]
    return fsum(size * (chance := mined / odds.layouts) * (1 - chance) for size, mined in groups)


def _next_risks(position: Position, shovelled: int, after: Odds) -> Iterator[int]:
    """In how many layouts each next move would lose. A safe cell is one only if its number can tell something."""
    settled = {shovelled, *(cell for cells, mined in after.boxes if mined in (0, after.layouts) for cell in cells)}
    for cells, mined in after.boxes:
        if not mined:
            yield from (0 for cell in cells if position.undecided.intersection(position.around[cell]) - settled)
        elif mined < after.layouts:
            yield from [mined] * len(cells)
    if after.inland_mined < after.layouts:
        yield from [after.inland_mined] * min(after.inland, len(_COST_OF_NEXT_RISKS))
