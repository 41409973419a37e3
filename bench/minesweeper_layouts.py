"""Whether no-guess boards are made at the limits, with mines spread evenly: python bench/minesweeper_layouts.py"""

import time
from itertools import combinations_with_replacement
from random import Random
from statistics import fmean

from parlour.games.minesweeper.api.solving import LAYOUT_SECONDS
from parlour.games.minesweeper.rules import Board
from parlour.games.minesweeper.rules.board import NO_GUESS_SIDES, lay_mines
from parlour.games.minesweeper.solver.no_guess import no_guess_layout


def densest(width, length):
    return Board(width, length, width * length // 4, first_shovel="opening", no_guess=True)


def cases(random):
    """Every first cell of the smallest boards, and a corner or any cell of every other size."""
    for width, length in combinations_with_replacement(NO_GUESS_SIDES, 2):
        board = densest(*random.sample((width, length), 2))
        cells = range(board.grid.size)
        yield from ((board, first) for first in (cells if length <= 8 else [random.choice((0, random.choice(cells)))]))
    for mines in range(1, 5):
        yield from ((Board(4, 4, mines, first_shovel="opening", no_guess=True), first) for first in range(16))


def evenness(board, layouts):
    """The mines next to a mine, and the share of mines in the quarter of the board that is far from the first cell."""
    grid = board.grid
    mined = [(layout, cell) for layout in layouts for cell in range(grid.size) if layout[cell]]
    beside = fmean(sum(layout[near] for near in grid.around(cell)) for layout, cell in mined)
    far = fmean(x >= grid.width / 2 and y >= grid.length / 2 for x, y in grid.spots(cell for _, cell in mined))
    return f"{beside:.2f} mines beside a mine, {far:.1%} in the far quarter"


def main():
    random, times = Random(1), []
    for board, first in cases(random):
        started = time.process_time()
        no_guess_layout(board, first, random, LAYOUT_SECONDS)
        times.append(time.process_time() - started)
    print(f"{len(times):,} boards were made, the slowest in {max(times) * 1000:.0f} ms of CPU time")
    for board, count in ((Board(30, 16, 99, first_shovel="opening"), 200), (densest(50, 50), 30)):
        print(f"{board.width} x {board.length} with {board.mines}, from a corner")
        print("  random:  ", evenness(board, [lay_mines(board, 0, random) for _ in range(count)]))
        print("  no-guess:", evenness(board, [no_guess_layout(board, 0, random, LAYOUT_SECONDS) for _ in range(count)]))


if __name__ == "__main__":
    main()
