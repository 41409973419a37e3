"""Perfect play, once few enough layouts are left to try every line."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from parlour.games.minesweeper.solver.odds import Odds
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import OutOfTime, Region

MOST_LAYOUTS: Final = 400
_MOST_POSITIONS: Final = 2500
_MOST_CELLS: Final = 80


def best_by_search(position: Position, odds: Odds) -> int | None:
    """The guess that wins the most layouts. None if there are too many lines to try."""
    if odds.layouts > MOST_LAYOUTS or len(position.undecided) > _MOST_CELLS:
        return None
    cells = sorted(position.undecided)
    bit = {cell: 1 << index for index, cell in enumerate(cells)}
    layouts = list(_layouts(position, odds, bit))
    # For each cell, the sets of layouts in which it is free, one for each number that it may show.
    outcomes = {}
    for cell in cells:
        around, by_number = sum(bit.get(near, 0) for near in position.around[cell]), dict[int, int]()
        for index, layout in enumerate(layouts):
            if not layout & bit[cell]:
                number = (layout & around).bit_count()
                by_number[number] = by_number.get(number, 0) | 1 << index
        outcomes[cell] = list(by_number.values())
    try:
        return _Search().best((1 << len(layouts)) - 1, list(outcomes.items()))[1]
    except OutOfTime:
        return None


class _Search:
    """A position is the set of layouts that are still possible, a bit for each."""

    def __init__(self) -> None:
        self._wins: dict[int, int] = {}

    def best(self, possible: int, outcomes: list[tuple[int, list[int]]]) -> tuple[int, int]:
        """How many of these layouts are won, and by which cell."""
        size, telling, safest = possible.bit_count(), [], (0, -1)
        for cell, sets in outcomes:
            parts = [part for layouts in sets if (part := layouts & possible)]
            survivals = sum(parts).bit_count()
            if len(parts) > 1:
                telling.append((survivals, cell, parts))
            safest = max(safest, (survivals, cell))
        telling.sort(reverse=True)
        # A cell that can show only one number is never a better guess, and never tells anything later either.
        remaining = [(cell, parts) for _, cell, parts in telling]
        best = (1, safest[1])
        for survivals, cell, parts in telling:
            hope = survivals
            for part in sorted(parts, key=int.bit_count, reverse=True):
                if hope <= best[0]:
                    break
                hope -= part.bit_count() - self._won(part, remaining)
            if hope > best[0]:
                best = (hope, cell)
            if survivals == size:  # a free look is as good as any other move
                break
        return best

    def _won(self, possible: int, outcomes: list[tuple[int, list[int]]]) -> int:
        if possible.bit_count() == 1:
            return 1
        if possible not in self._wins:
            if len(self._wins) > _MOST_POSITIONS:
                raise OutOfTime
            self._wins[possible] = self.best(possible, outcomes)[0]
        return self._wins[possible]


def _layouts(position: Position, odds: Odds, bit: dict[int, int]) -> Iterator[int]:
    inland = [bit[cell] for cell in sorted(position.undecided - odds.frontier())]
    fewest = [region.fewest for region in odds.regions]
    most = [region.fewest + len(region.layouts) - 1 for region in odds.regions]
    partial = [0]
    for index, region in enumerate(odds.regions):
        fits = range(odds.mines - len(inland) - sum(most[index + 1 :]), odds.mines - sum(fewest[index + 1 :]) + 1)
        own = _layouts_of(region, bit, odds.mines)
        partial = [both for one in partial for other in own if (both := one | other).bit_count() in fits]
    for layout in partial:
        yield from (layout + sum(rest) for rest in combinations(inland, odds.mines - layout.bit_count()))


def _layouts_of(region: Region, bit: dict[int, int], most: int) -> list[int]:
    layouts, laid = [0], 0
    clues = [(sum(bit[cell] for cell in cells), need) for cells, need in region.clues]
    for cell in (cell for cells, _ in region.boxes for cell in cells):
        laid |= bit[cell]
        checks = [(cells, need - (cells & ~laid).bit_count(), need) for cells, need in clues if cells & bit[cell]]
        layouts = [
            layout
            for earlier in layouts
            for layout in (earlier, earlier | bit[cell])
            if layout.bit_count() <= most
            and all(least <= (layout & cells).bit_count() <= need for cells, least, need in checks)
        ]
    return layouts
