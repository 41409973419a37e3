"""Perfect play, once few enough layouts are left to try every line."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import Final, TypeAlias

from parlour.games.minesweeper.solver.odds import Odds, weigh
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import Region, check_time

MOST_LAYOUTS: Final = 1000
_MOST_POSITIONS: Final = 30_000
_MOST_CELLS: Final = 80

_Move: TypeAlias = tuple[int, int, list[int]]
"""A cell, the set of layouts in which it is free, and that set divided by the number that it shows."""


class _TooManyLines(Exception):
    pass


def best_by_search(position: Position, odds: Odds, deadline: float | None = None) -> int | None:
    """The guess that wins the most layouts, of a pocket or else of the board. None if there are too many lines."""
    if odds.layouts <= MOST_LAYOUTS and (cell := _best_among(position, position.undecided, odds, deadline)) is not None:
        return cell
    for region in sorted(odds.regions, key=lambda region: min(region.cells)):
        if _is_pocket(position, region) and region.layouts[0] <= MOST_LAYOUTS:
            return _best_among(position, region.cells, weigh([region], 0, region.fewest), deadline)
    return None


def _is_pocket(position: Position, region: Region) -> bool:
    """Walled in, with a known count of mines. Nothing elsewhere can tell more about it, so it is a game of its own."""
    beside = (near for cell in region.cells for near in position.around[cell] if near not in region.cells)
    return len(region.layouts) == 1 and position.undecided.isdisjoint(beside)


def _best_among(position: Position, among: Collection[int], odds: Odds, deadline: float | None) -> int | None:
    if len(among) > _MOST_CELLS:
        return None
    cells = sorted(among)
    bit = {cell: 1 << index for index, cell in enumerate(cells)}
    layouts = list(_layouts(odds, bit))
    moves = []
    for cell in cells:
        around, by_number = sum(bit.get(near, 0) for near in position.around[cell]), dict[int, int]()
        for index, layout in enumerate(layouts):
            if not layout & bit[cell]:
                number = (layout & around).bit_count()
                by_number[number] = by_number.get(number, 0) | 1 << index
        moves.append((cell, sum(by_number.values()), list(by_number.values())))
    try:
        best = _Search(deadline).best((1 << len(layouts)) - 1, moves)[1]
    except _TooManyLines:
        return None
    return max(moves, key=_survivals)[0] if best is None else best


def _survivals(move: _Move) -> int:
    return move[1].bit_count()


class _Search:
    """A position is the set of layouts that are still possible, a bit for each."""

    def __init__(self, deadline: float | None) -> None:
        self._deadline = deadline
        self._wins: dict[int, int] = {}

    def best(self, possible: int, moves: list[_Move]) -> tuple[int, int | None]:
        """How many of these layouts are won, and by which cell. None if no cell wins more than one."""
        check_time(self._deadline)
        # A cell that can show only one number is never a better guess, and never tells anything later either.
        telling = [
            (cell, free & possible, parts)
            for cell, free, by_number in moves
            if len(parts := [part for layouts in by_number if (part := layouts & possible)]) > 1
        ]
        telling.sort(key=_survivals, reverse=True)
        most, best = 1, None
        for cell, free, parts in telling:
            hope = free.bit_count()
            for part in sorted(parts, key=int.bit_count, reverse=True):
                if hope <= most:
                    break
                hope -= part.bit_count() - self._won(part, telling)
            if hope > most:
                most, best = hope, cell
        return most, best

    def _won(self, possible: int, moves: list[_Move]) -> int:
        if possible.bit_count() == 1:
            return 1
        if possible not in self._wins:
            if len(self._wins) > _MOST_POSITIONS:
                raise _TooManyLines
            self._wins[possible] = self._won_after_a_free_look(possible, moves) or self.best(possible, moves)[0]
        return self._wins[possible]

    def _won_after_a_free_look(self, possible: int, moves: list[_Move]) -> int | None:
        """A safe cell that tells something is as good as any other move, so no other need be tried."""
        for index, (_, free, by_number) in enumerate(moves):
            if free & possible == possible:
                parts = [part for layouts in by_number if (part := layouts & possible)]
                if len(parts) > 1:
                    others = moves[:index] + moves[index + 1 :]
                    return sum(self._won(part, others) for part in parts)
        return None


def _layouts(odds: Odds, bit: dict[int, int]) -> Iterator[int]:
    inland = [bit[cell] for cell in sorted(bit.keys() - odds.frontier())]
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
