"""Which cell to try when none is safe."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import nsmallest
from typing import Final

from parlour.games.minesweeper.solver.endgame import best_by_search
from parlour.games.minesweeper.solver.odds import Odds, supposing
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import OutOfTime

_NEARLY_AS_SAFE: Final = 0.85
_MOST_ON_FRONTIER: Final = 14
_MOST_INLAND: Final = 10
_WORTH_OF_PROGRESS: Final = 0.05
_WORTH_OF_A_SECOND_CHOICE: Final = 0.2


def best_guess(position: Position, odds: Odds, deadline: float | None = None) -> int:
    """With the deadline passed, the best of those that were weighed by then."""
    if (cell := best_by_search(position, odds)) is not None:
        return cell
    if (cell := _coin_toss(position)) is not None:
        return cell
    candidates = _candidates(position, odds)
    best = (0.0, candidates[0][1])
    with suppress(OutOfTime):
        for safety, cell in candidates:
            if safety * (1 + _WORTH_OF_PROGRESS * safety) > best[0]:
                worth = _worth(position, odds, cell, safety, best[0], deadline)
                best = (worth, cell) if worth > best[0] else best
    return best[1]


def _coin_toss(position: Position) -> int | None:
    """One of two cells that share a mine, and that no later number can tell apart.

    That risk has to be run some time. Run now, it may show something that spares another guess.
    """
    around = position.around
    for number, cells in position.cells_of.items():
        if len(cells) == 2 and position.need_of[number] == 1:
            one, other = sorted(cells)
            beside_just_one = set(around[one]).symmetric_difference(around[other]) - cells
            if beside_just_one <= position.mines:
                return one
    return None


def _candidates(position: Position, odds: Odds) -> list[tuple[float, int]]:
    """The safest cells with their safety, safest first. Among equals, those with the fewest unknown neighbours."""
    frontier = odds.frontier()
    inland = position.undecided - frontier

    def unknown_around(cell: int) -> int:
        return len(inland.intersection(position.around[cell]))

    on_frontier = [(mined, unknown_around(cell), cell) for cells, mined in odds.boxes for cell in cells]
    found = nsmallest(_MOST_ON_FRONTIER, on_frontier)
    edges = (cell for cell in inland if not inland.issuperset(position.around[cell]) or len(position.around[cell]) < 8)
    found += nsmallest(_MOST_INLAND, ((odds.inland_mined, unknown_around(cell), cell) for cell in edges))
    safest = [(1 - mined / odds.layouts, cell) for mined, _, cell in sorted(found)]
    return [one for one in safest if one[0] >= safest[0][0] * _NEARLY_AS_SAFE]


def _worth(position: Position, odds: Odds, cell: int, safety: float, to_beat: float, deadline: float | None) -> float:
    """The chance to survive this guess and the next move, raised a little if that move may be no guess."""
    survival = progress = 0.0
    unweighed, numbers = safety, 0
    for after in _outcomes(position, odds, cell, deadline):
        chance = after.layouts / odds.layouts
        risks = [mined for cells, mined in after.boxes for _ in cells[:2]] + [after.inland_mined] * min(after.inland, 2)
        least, second = [*nsmallest(2, (mined for mined in risks if mined < after.layouts)), 0, 0][:2]
        blend = (
            least / after.layouts * (1 - _WORTH_OF_A_SECOND_CHOICE) + second / after.layouts * _WORTH_OF_A_SECOND_CHOICE
        )
        survival += chance * (1 - blend)
        progress += chance * (least == 0)
        unweighed -= chance
        numbers += 1
        if unweighed < 1e-9:
            break
        if (survival + unweighed) * (1 + _WORTH_OF_PROGRESS * (progress + unweighed)) <= to_beat:
            return 0
    worth = survival * (1 + _WORTH_OF_PROGRESS * progress)
    return worth if numbers > 1 else worth / 2  # a cell that can show only one number teaches nothing


def _outcomes(position: Position, odds: Odds, cell: int, deadline: float | None) -> Iterator[Odds]:
    around = frozenset(position.undecided.intersection(position.around[cell]))
    for number in range(len(around) + 1):
        if (after := supposing(odds, cell, (around, number), deadline)).layouts:
            yield after
