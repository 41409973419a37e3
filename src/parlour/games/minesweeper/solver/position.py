"""What is known of a field, and all that one or two numbers can prove."""

from functools import lru_cache
from typing import Self, TypeAlias

from parlour.games.minesweeper.rules.grid import Grid, is_number

Clue: TypeAlias = tuple[frozenset[int], int]
"""Some cells, and how many mines they hold."""


@lru_cache(maxsize=4)
def neighbours_in(grid: Grid) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(grid.around(cell)) for cell in range(grid.size))


class Position:
    def __init__(self, grid: Grid, mine_count: int) -> None:
        self.grid = grid
        self.around = neighbours_in(grid)
        self.undecided = set(range(grid.size))
        self.safe: set[int] = set()
        """Proven free, and still covered."""
        self.mines: set[int] = set()
        self.mines_left = mine_count
        self.cells_of: dict[int, set[int]] = {}
        """For each number that still says something, its undecided neighbours."""
        self.need_of: dict[int, int] = {}
        """And how many of them are mines."""
        self._unread: set[int] = set()
        self._uncompared: set[int] = set()

    @classmethod
    def seen_in(cls, grid: Grid, mine_count: int, field: bytes) -> Self:
        position = cls(grid, mine_count)
        numbers = [cell for cell, shown in enumerate(field) if is_number(shown)]
        position.undecided.difference_update(numbers)
        for cell in numbers:
            position.reveal(cell, field[cell])
        return position

    def clues(self) -> set[Clue]:
        return {(frozenset(cells), self.need_of[number]) for number, cells in self.cells_of.items()}

    def reveal(self, cell: int, number: int) -> None:
        if cell in self.undecided:
            self.decide(cell, is_mine=False)
        self.safe.discard(cell)
        around = self.around[cell]
        if cells := self.undecided.intersection(around):
            self.cells_of[cell] = cells
            self.need_of[cell] = number - len(self.mines.intersection(around)) if number else 0
            self._unread.add(cell)

    def decide(self, cell: int, *, is_mine: bool) -> None:
        self.undecided.remove(cell)
        (self.mines if is_mine else self.safe).add(cell)
        self.mines_left -= is_mine
        cells_of = self.cells_of
        for number in self.around[cell]:
            if number in cells_of:
                cells_of[number].remove(cell)
                self.need_of[number] -= is_mine
                if cells_of[number]:
                    self._unread.add(number)
                else:
                    del cells_of[number], self.need_of[number]

    def recount(self, cell: int, change: int) -> None:
        """A mine was put under this undecided cell, or taken from it: the numbers round it change."""
        for number in self.around[cell]:
            if number in self.need_of:
                self.need_of[number] += change
                self._unread.add(number)

    def deduce(self) -> None:
        """Decide cells from single numbers, and while that finds nothing safe, from pairs of them."""
        while self._unread or (self._uncompared and not self.safe):
            if not self._unread:
                self._compare(self._uncompared.pop())
                continue
            number = self._unread.pop()
            if cells := self.cells_of.get(number):
                need = self.need_of[number]
                if need == 0 or need == len(cells):
                    for cell in tuple(cells):
                        self.decide(cell, is_mine=need > 0)
                else:
                    self._uncompared.add(number)

    def _compare(self, one: int) -> None:
        """If one number needs as many more mines than another as it has cells of its own, those are the mines."""
        cells_of, need_of = self.cells_of, self.need_of
        for other in {near for cell in cells_of.get(one, ()) for near in self.around[cell] if near in cells_of}:
            more, fewer = (one, other) if need_of[one] >= need_of[other] else (other, one)
            mined, free = cells_of[more] - cells_of[fewer], cells_of[fewer] - cells_of[more]
            surplus = need_of[more] - need_of[fewer]
            if not surplus and not free:
                mined, free = free, mined
            if len(mined) == surplus and (mined or free):
                for cell in mined | free:
                    self.decide(cell, is_mine=cell in mined)
                self._uncompared.add(one)
                return
