"""Exact chances: the regions are independent but for the count of mines, which weights them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from math import comb
from operator import mul
from typing import NamedTuple

from parlour.games.minesweeper.solver.position import Clue, Position
from parlour.games.minesweeper.solver.regions import Region, check_time, count_region, split

_comb = lru_cache(maxsize=4096)(comb)


class Odds(NamedTuple):
    regions: Sequence[Region]
    inland: int
    """How many undecided cells touch no number."""
    mines: int
    layouts: int
    """All the ways to lay the mines that are left. 0 if there is none."""
    boxes: list[tuple[list[int], int]]
    """Cells, and in how many layouts each of them has a mine."""
    inland_mined: int
    """The same for any inland cell."""

    def frontier(self) -> set[int]:
        return {cell for region in self.regions for cell in region.cells}

    def mined(self, undecided: Iterable[int]) -> dict[int, int]:
        found = dict.fromkeys(undecided, self.inland_mined)
        for cells, count in self.boxes:
            found |= dict.fromkeys(cells, count)
        return found


def odds_in(position: Position, deadline: float | None = None) -> Odds:
    regions = [count_region(clues, deadline) for clues in split(position.clues())]
    inland = len(position.undecided) - sum(len(region.cells) for region in regions)
    return weigh(regions, inland, position.mines_left, deadline)


def supposing(odds: Odds, cell: int, shown: Clue, deadline: float | None = None) -> Odds:
    """The odds if this cell turned out free, and its number gave this clue. Only the regions that it touches change."""
    kept, clues, inland = _apart_from(odds, shown[0] | {cell})
    clues = {shown, *((clue[0] - {cell}, clue[1]) if cell in clue[0] else clue for clue in clues)}
    if any(need > len(cells) for cells, need in clues):
        return Odds((), 0, 0, 0, [], 0)
    return weigh(kept + [count_region(part, deadline) for part in split(clues)], inland, odds.mines, deadline)


def layouts_with(odds: Odds, more: Sequence[Clue], deadline: float | None = None) -> int:
    """How many of the layouts fit these clues too."""
    kept, clues, inland = _apart_from(odds, frozenset(cell for cells, _ in more for cell in cells))
    regions = kept + [count_region(part, deadline) for part in split({*clues, *more})]
    by_count = reduce(_convolve, (region.layouts for region in regions), [1])
    spare = odds.mines - sum(region.fewest for region in regions)
    return sum(map(mul, by_count, _ways_inland(inland, spare, len(by_count))))


def _apart_from(odds: Odds, cells: frozenset[int]) -> tuple[list[Region], set[Clue], int]:
    """The regions that have none of these cells, the clues of the others, and how many other cells are inland."""
    kept, clues, inland = [], set[Clue](), cells
    for region in odds.regions:
        if region.cells.isdisjoint(cells):
            kept.append(region)
        else:
            inland -= region.cells
            clues |= region.clues
    return kept, clues, odds.inland - len(inland)


def weigh(regions: Sequence[Region], inland: int, mines: int, deadline: float | None = None) -> Odds:
    spare = mines - sum(region.fewest for region in regions)
    # `before[i][k]`: the layouts of the regions before the i-th with k mines more than their fewest.
    before = [[1]]
    for region in regions:
        check_time(deadline)
        before.append(_convolve(before[-1], region.layouts))
    after = _ways_inland(inland, spare, len(before[-1]))
    weighted = list(map(mul, before.pop(), after))
    layouts = sum(weighted)
    if not layouts:
        return Odds(regions, inland, mines, 0, [], 0)
    inland_mined = sum(count * (spare - extra) for extra, count in enumerate(weighted)) // inland if inland else 0

    boxes = []
    for region in reversed(regions):
        check_time(deadline)
        earlier = before.pop()
        weights = [sum(map(mul, earlier, after[extra:])) for extra in range(len(region.layouts))]
        boxes += [(cells, sum(map(mul, mined, weights)) // len(cells)) for cells, mined in region.boxes]
        span = len(region.layouts)
        after = [sum(map(mul, region.layouts, after[extra : extra + span])) for extra in range(len(earlier))]
    return Odds(regions, inland, mines, layouts, boxes, inland_mined)


def _convolve(one: list[int], other: list[int]) -> list[int]:
    product = [0] * (len(one) + len(other) - 1 if one and other else 0)
    for offset, factor in enumerate(other):
        for index, count in enumerate(one, offset):
            product[index] += count * factor
    return product


def _ways_inland(cells: int, mines: int, count: int) -> list[int]:
    """In how many ways the inland cells can hold `mines`, one fewer, two fewer, and so on."""
    ways: list[int] = []
    for held in range(mines, mines - count, -1):
        if not 0 <= held <= cells:
            ways.append(0)
        else:
            ways.append(ways[-1] * (held + 1) // (cells - held) if ways and ways[-1] else _comb(cells, held))
    return ways
