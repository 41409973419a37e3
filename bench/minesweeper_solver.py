"""How long a hint and a no-guess board take on expert: python bench/minesweeper_solver.py"""

import sys
import time
from random import Random
from statistics import median, quantiles

from parlour.games.minesweeper.rules import PRESETS, Board, Cell
from parlour.games.minesweeper.rules.board import lay_mines
from parlour.games.minesweeper.rules.digging import dig
from parlour.games.minesweeper.solver.hint import hint
from parlour.games.minesweeper.solver.no_guess import no_guess_layout

EXPERT = Board(*PRESETS["expert"])
GRID = EXPERT.grid


def timed(times, function, *arguments):
    """By CPU time, so that it holds on a busy machine."""
    start = time.process_time()
    result = function(*arguments)
    times.append((time.process_time() - start) * 1000)
    return result


def hints(games):
    """A hint at every step of whole games, in which all that is safe is shovelled, or else the best guess."""
    times = []
    for random in map(Random, range(games)):
        mines, field = lay_mines(EXPERT, 0, random), bytearray([Cell.UNKNOWN]) * GRID.size
        dig(GRID, mines, field, [0])
        while Cell.BOMB not in field and field.count(Cell.UNKNOWN) > EXPERT.mines:
            found = timed(times, hint, GRID, EXPERT.mines, bytes(field), 2)
            dig(GRID, mines, field, found.safe or [found.best])
    return times


def layouts(count):
    times, board = [], Board(*PRESETS["expert"], first_shovel="opening")
    for random in map(Random, range(count)):
        timed(times, no_guess_layout, board, random.randrange(GRID.size), random, 5)
    return times


def main():
    missed = False
    for name, times, target in (("hints", hints(200), 50), ("no-guess boards", layouts(1000), 500)):
        slow = quantiles(times, n=100)[-1]
        print(f"{len(times):,} {name}: median {median(times):.1f} ms, 99th percentile {slow:.1f} ms (target: {target})")
        missed |= slow > target
    return missed


if __name__ == "__main__":
    sys.exit(main())
