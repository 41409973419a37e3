"""The geometry of a field. A field is a flat run of bytes, one for each cell, column after column."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import repeat
from typing import NamedTuple, TypeAlias

Spot: TypeAlias = tuple[int, int]


class Cell(IntEnum):
    """What a cell shows when it is not a number. The values 0 to 8 are the numbers themselves."""

    UNKNOWN = 9
    BOMB_MARK = 10
    QUESTION_MARK = 11
    BOMB = 12


def is_number(cell: int) -> bool:
    return cell <= 8


class Grid(NamedTuple):
    width: int
    length: int

    @property
    def size(self) -> int:
        return self.width * self.length

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.length

    def at(self, x: int, y: int) -> int:
        return x * self.length + y

    def spot(self, index: int) -> Spot:
        return divmod(index, self.length)

    def spots(self, indexes: Iterable[int]) -> Iterator[Spot]:
        return map(divmod, indexes, repeat(self.length))

    def around(self, index: int) -> list[int]:
        """The up to eight neighbours of a cell.

        >>> Grid(3, 2).around(0)
        [1, 2, 3]
        """
        width, length = self
        x, y = divmod(index, length)
        return [
            near_x * length + near_y
            for near_x in range(max(x - 1, 0), min(x + 2, width))
            for near_y in range(max(y - 1, 0), min(y + 2, length))
            if (near_x, near_y) != (x, y)
        ]
