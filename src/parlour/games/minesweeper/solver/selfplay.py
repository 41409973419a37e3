"""The solver plays whole games. Its moves come from a `Position`, which never holds the mines.

It skips the rules, which would cost about two fifths of its speed. A test holds it to the games that they play.
"""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from random import Random

from parlour.games.minesweeper.rules.board import Board, lay_mines
from parlour.games.minesweeper.solver.guessing import best_guess
from parlour.games.minesweeper.solver.odds import odds_in
from parlour.games.minesweeper.solver.position import Position

CORNER = 0


def wins(board: Board, random: Random) -> bool:
    """One game, from a safe first shovel in a corner."""
    mines = lay_mines(board, CORNER, random)
    position = Position(board.grid, board.mines)
    cells = [CORNER]
    while cells:
        for cell in cells:
            if mines[cell]:
                return False
            position.reveal(cell, sum(map(mines.__getitem__, position.around[cell])))
        cells = next_shovels(position)
    return True


def next_shovels(position: Position) -> list[int]:
    """Cells that are safe, or else one guess. None once only mines are covered."""
    position.deduce()
    if position.safe or len(position.undecided) == position.mines_left:
        return list(position.safe)
    odds = odds_in(position)
    proven = {cell: mined for cell, mined in odds.mined(position.undecided).items() if mined in (0, odds.layouts)}
    for cell, mined in proven.items():
        position.decide(cell, is_mine=mined > 0)
    return next_shovels(position) if proven else [best_guess(position, odds)]


@contextmanager
def on_all_cores(board: Board, games: int, seed: int) -> Iterator[Iterator[bool]]:
    """Whether each game was won, as they end. Each has a seed of its own, so the total is the same on any machine."""
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(initializer=signal.signal, initargs=ignore_ctrl_c) as pool:
        yield pool.imap_unordered(partial(_wins_game, board, seed), range(games), chunksize=25)


def _wins_game(board: Board, seed: int, number: int) -> bool:
    return wins(board, Random(f"{seed} {number}"))
