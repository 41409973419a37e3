"""Self-play skips the rules for speed, so it must play the games that they would."""

import pytest

from parlour.core.local import BaseLocalMatch
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, PRESETS, Board, Cell, Shovel
from parlour.games.minesweeper.solver import selfplay
from parlour.games.minesweeper.solver.position import Position


def played_alone(board, random):
    """Whether self-play won, the cells that it chose, and the number that it read in each."""
    shovels, numbers = [selfplay.CORNER], {}
    choose, reveal = selfplay.next_shovels, Position.reveal

    def choose_and_note(position):
        shovels.extend(cells := choose(position))
        return cells

    def reveal_and_note(position, cell, number):
        numbers[cell] = number
        reveal(position, cell, number)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selfplay, "next_shovels", choose_and_note)
        patch.setattr(Position, "reveal", reveal_and_note)
        return selfplay.wins(board, random), shovels, numbers


def test_the_rules_show_the_same_numbers_and_give_the_same_ending():
    endings = set()
    for preset in PRESETS.values():
        board = Board(*preset)
        for seed in range(10):
            match = BaseLocalMatch(MINESWEEPER, board, seed)
            has_won, shovels, numbers = played_alone(board, match.chance.stream("mines"))
            for cell in shovels:
                if match.state.field[cell] == Cell.UNKNOWN:  # the rules open an empty area at once
                    match.apply(PLAYER, Shovel(*board.grid.spot(cell)))
            assert match.state.ending == ("won" if has_won else "killed")
            assert numbers == {cell: shown for cell, shown in enumerate(match.state.field) if shown < Cell.UNKNOWN}
            endings.add(match.state.ending)
    assert endings == {"won", "killed"}
