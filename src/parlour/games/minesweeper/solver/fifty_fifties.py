"""50/50s: two ways to lay the same mines, which no number can ever tell apart.

That is two cells side by side with one mine, or a square with two on a diagonal, when every other cell that touches
more of one way's mines than of the other's is a mine itself.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from parlour.games.minesweeper.rules.grid import Grid
from parlour.games.minesweeper.solver.odds import Odds, layouts_with
from parlour.games.minesweeper.solver.position import Position

_MOST_UNPROVEN_WALLS: Final = 2


class FiftyFifty(NamedTuple):
    cells: frozenset[int]
    walls: frozenset[int]
    """The undecided cells that must be mines for it to be one."""
    lost: int
    """Half of the layouts in which it is one: they are lost, however the game is played."""


class _Shape(NamedTuple):
    pairs: tuple[frozenset[int], ...]
    """Each holds one mine."""
    cells: frozenset[int]
    walls: frozenset[int]


def fifty_fifties(position: Position, odds: Odds, deadline: float | None = None) -> Iterator[FiftyFifty]:
    """Those beside a number that are certain, or may yet come about."""
    undecided = position.undecided
    for pairs, cells, walls in sorted(
        {shape for cell in odds.frontier() for shape in _shapes_at(position.grid, cell) if shape.cells <= undecided},
        key=lambda shape: sorted(shape.cells),
    ):
        unproven = walls - position.mines
        if len(unproven) <= _MOST_UNPROVEN_WALLS and unproven <= undecided:
            clues = [*((pair, 1) for pair in pairs), (unproven, len(unproven))]
            if layouts := layouts_with(odds, clues, deadline):
                yield FiftyFifty(cells, unproven, layouts // 2)


@lru_cache(maxsize=4096)
def _shapes_at(grid: Grid, cell: int) -> list[_Shape]:
    x, y = grid.spot(cell)
    shapes = []
    for near in grid.around(cell):
        near_x, near_y = grid.spot(near)
        ways = ([cell], [near])
        if near_x != x and near_y != y:
            ways = ([cell, near], [grid.at(x, near_y), grid.at(near_x, y)])
        cells = frozenset(ways[0] + ways[1])
        one, other = ([beside for mine in way for beside in grid.around(mine)] for way in ways)
        walls = frozenset(beside for beside in one + other if one.count(beside) != other.count(beside)) - cells
        pairs = sorted(sorted((mine, free)) for mine in ways[0] for free in ways[1])
        shapes.append(_Shape(tuple(map(frozenset, pairs)), cells, walls))
    return shapes
