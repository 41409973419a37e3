"""Uncovering cells.

A move holds up every other game while it is decided, and one shovel can open 62,500 cells. So nothing here loops
over cells: a field is read as one big integer with a byte for each cell, and an area is walked a stretch at a time.
"""

import re
from collections.abc import Iterable
from itertools import compress

from parlour.games.minesweeper.rules.grid import Cell, Grid, is_number

_STRETCH = re.compile(b"\x01+")
_IS_ZERO = bytes(value == 0 for value in range(256))
_IS_NUMBER = bytes(map(is_number, range(256)))
_IS_UNKNOWN = bytes(value == Cell.UNKNOWN for value in range(256))


def dig(grid: Grid, mines: bytes, field: bytearray, cells: Iterable[int]) -> list[int]:
    """Shovel these cells of `field` in turn, stopping at a mine. Returns all that changed."""
    changed: list[int] = []
    for cell in cells:
        if field[cell] != Cell.UNKNOWN:  # an earlier one spread to it
            continue
        changed.append(cell)
        if mines[cell]:
            field[cell] = Cell.BOMB
            break
        field[cell] = sum(mines[near] for near in grid.around(cell))
        if field[cell] == 0:
            changed += _spread(grid, mines, field, cell)
    return changed


def count_bbbv(grid: Grid, mines: bytes, field: bytes | None = None) -> int:
    """3BV, the fewest shovels that clear a board: one for each empty area, and one for each number that none shows.

    With a field, only the areas and numbers that it has opened count.
    """
    opened = _lanes(mines.translate(_IS_ZERO) if field is None else field.translate(_IS_NUMBER))
    empty = bytearray(_block_sums(grid, mines).translate(_IS_ZERO))
    lone_numbers = (_lanes(_block_sums(grid, empty).translate(_IS_ZERO)) & opened).bit_count()
    areas = 0
    for stretch in _STRETCH.finditer(_cells(grid, _lanes(empty) & opened)):
        while (start := empty.find(1, *stretch.span())) >= 0:
            _erase_area(grid, empty, start)
            areas += 1
    return areas + lone_numbers


def _spread(grid: Grid, mines: bytes, field: bytearray, start: int) -> Iterable[int]:
    """Uncover the rest of an empty cell's area, and the numbers at its edge. Marked cells stay as they are."""
    numbers = _block_sums(grid, mines)
    unknown = _lanes(field.translate(_IS_UNKNOWN))
    empty = _lanes(numbers.translate(_IS_ZERO)) & unknown | 1 << 8 * start
    elsewhere = bytearray(_cells(grid, empty))
    _erase_area(grid, elsewhere, start)
    area = _cells(grid, empty ^ _lanes(elsewhere))
    opened = unknown & ~_lanes(_block_sums(grid, area).translate(_IS_ZERO))
    field[:] = _cells(grid, _lanes(field) & ~(opened * 0xFF) | _lanes(numbers) & opened * 0xFF)
    return compress(range(grid.size), _cells(grid, opened))


def _erase_area(grid: Grid, cells: bytearray, start: int) -> None:
    """Set to 0 every 1 that is joined to this one, diagonally too."""
    length, waiting = grid.length, [start]
    while waiting:
        cell = waiting.pop()
        if not cells[cell]:
            continue
        top = cell - cell % length
        bottom = top + length
        first = max(cells.rfind(0, top, cell) + 1, top)
        end = stop if (stop := cells.find(0, cell, bottom)) >= 0 else bottom
        cells[first:end] = bytes(end - first)
        for sideways in (-length, length) if top else (length,):
            beside = _STRETCH.finditer(cells, max(first - 1, top) + sideways, min(end + 1, bottom) + sideways)
            waiting += [stretch.start() for stretch in beside]


def _block_sums(grid: Grid, cells: bytes | bytearray) -> bytes:
    """For each cell, the sum over it and its neighbours."""
    inner, own = b"\xff" * (grid.length - 1), _lanes(cells)
    above = own << 8 & _lanes((b"\0" + inner) * grid.width)
    below = own >> 8 & _lanes((inner + b"\0") * grid.width)
    columns, one_column = above + own + below, 8 * grid.length
    return _cells(grid, (columns + (columns >> one_column) + (columns << one_column)) & (1 << 8 * grid.size) - 1)


def _lanes(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


def _cells(grid: Grid, lanes: int) -> bytes:
    return lanes.to_bytes(grid.size, "little")
