"""Boards that never need a guess.

The solver plays a random layout, using no more than one or two numbers at a time. Where it is stuck, mines are moved so
that it can go on. A move can spoil an earlier deduction, so a layout is given out only once it has been played through
with nothing moved.
"""

import time
from random import Random

from parlour.games.minesweeper.rules.board import Board, lay_mines
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import check_time


def no_guess_layout(board: Board, first: int, random: Random, seconds: float) -> bytes:
    """Raises `OutOfTime`."""
    deadline = time.monotonic() + seconds
    mines = bytearray(lay_mines(board, first, random))
    while not _play_and_mend(board, mines, first, random, deadline):
        pass
    return bytes(mines)


def _play_and_mend(board: Board, mines: bytearray, first: int, random: Random, deadline: float) -> bool:
    """Whether it was cleared as it was."""
    position = Position(board.grid, board.mines)
    position.decide(first, is_mine=False)
    is_untouched = True
    while True:
        check_time(deadline)
        while position.safe:
            for cell in list(position.safe):
                position.reveal(cell, sum(map(mines.__getitem__, position.around[cell])))
            position.deduce()
        if len(position.undecided) == position.mines_left:
            return is_untouched
        is_untouched = False
        if not _settle_a_number(position, mines, random):
            _move_into_the_open(position, mines, first, random)
            return False
        position.deduce()


def _settle_a_number(position: Position, mines: bytearray, random: Random) -> bool:
    """Empty or fill the cells of a number, with as few mines as can be, at the cost of cells that no number touches."""
    inland = sorted(position.undecided.difference(*position.cells_of.values()))
    by_content = ([cell for cell in inland if not mines[cell]], [cell for cell in inland if mines[cell]])
    ways = [
        (moved + 2 * fills * random.random(), random.random(), number, fills)
        for number, cells in position.cells_of.items()
        for fills, moved in enumerate((position.need_of[number], len(cells) - position.need_of[number]))
        if moved <= len(by_content[fills])
    ]
    if not ways:
        return False
    *_, number, fills = min(ways)
    changing = [cell for cell in sorted(position.cells_of[number]) if mines[cell] != fills]
    for cell, far in zip(changing, random.sample(by_content[fills], len(changing)), strict=True):
        mines[cell], mines[far] = mines[far], mines[cell]
        position.recount(cell, 1 if fills else -1)
    return True


def _move_into_the_open(position: Position, mines: bytearray, first: int, random: Random) -> None:
    """Nothing inland is left, or mines wall it off: take one from there to anywhere but the opening."""
    stuck = position.undecided.union(*(position.around[cell] for cell in position.undecided if not position.cells_of))
    opening = {first, *position.around[first]}
    free = [cell for cell, mined in enumerate(mines) if not mined and cell not in opening]
    mines[random.choice(sorted(cell for cell in stuck if mines[cell]))] = 0
    mines[random.choice(free)] = 1
