"""Uncovering cells."""

from collections.abc import Iterable

from parlour.games.minesweeper.rules.grid import Cell, Grid


def dig(grid: Grid, mines: bytes, field: bytearray, cells: Iterable[int]) -> list[int]:
    """Shovel these cells of `field` in turn, stopping at a mine. Returns all that changed, in order."""
    changed: list[int] = []
    for cell in cells:
        if field[cell] != Cell.UNKNOWN:  # an earlier one spread to it
            continue
        if mines[cell]:
            field[cell] = Cell.BOMB
            changed.append(cell)
            break
        changed += _spread(grid, mines, field, cell)
    return changed


def count_bbbv(grid: Grid, mines: bytes) -> int:
    """3BV, the fewest shovels that clear a board: one for each empty area, and one for each number that none shows."""
    near_a_mine = bytearray(mines)
    for cell, mined in enumerate(mines):
        if mined:
            for near in grid.around(cell):
                near_a_mine[near] = 1
    field = bytearray([Cell.UNKNOWN]) * grid.size
    areas = 0
    for cell, numbered in enumerate(near_a_mine):
        if not numbered and field[cell] == Cell.UNKNOWN:
            _spread(grid, mines, field, cell)
            areas += 1
    return areas + field.count(Cell.UNKNOWN) - mines.count(1)


def _spread(grid: Grid, mines: bytes, field: bytearray, start: int) -> list[int]:
    """Uncover a free cell and, ring by ring, the empty area that it belongs to. Marked cells stay as they are."""
    unknown = int(Cell.UNKNOWN)
    field[start] = 0
    reached = [start]
    for cell in reached:
        around = grid.around(cell)
        field[cell] = count = sum(map(mines.__getitem__, around))
        if count == 0:
            for near in around:
                if field[near] == unknown:
                    field[near] = 0
                    reached.append(near)
    return reached
