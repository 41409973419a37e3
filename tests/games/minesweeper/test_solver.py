"""The solver against brute force, on boards small enough to list every layout."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from parlour.games.minesweeper.rules import Board, Cell, Grid
from parlour.games.minesweeper.rules.board import lay_mines, mine_map
from parlour.games.minesweeper.rules.digging import dig
from parlour.games.minesweeper.solver.endgame import MOST_LAYOUTS, best_by_search
from parlour.games.minesweeper.solver.fifty_fifties import fifty_fifties
from parlour.games.minesweeper.solver.hint import hint
from parlour.games.minesweeper.solver.no_guess import no_guess_layout
from parlour.games.minesweeper.solver.odds import odds_in
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.regions import OutOfTime

NO_HURRY = 600


def position(board, shovels, random):
    """A game that is under way: its mines and its field."""
    first = random.randrange(board.grid.size)
    mines, field = lay_mines(board, first, random), bytearray([Cell.UNKNOWN]) * board.grid.size
    free = [cell for cell, mined in enumerate(mines) if not mined]
    dig(board.grid, mines, field, [first, *random.sample(free, min(shovels, len(free)))])
    return mines, bytes(field)


def small_positions(count):
    for random in map(Random, range(count)):
        board = Board(random.randint(3, 5), random.randint(3, 4), random.randint(2, 5))
        _, field = position(board, random.randint(0, 5), random)
        if field.count(Cell.UNKNOWN) > board.mines:
            yield board, field


def layouts(board, field):
    covered = [cell for cell, shown in enumerate(field) if shown > 8]
    numbers = [(set(board.grid.around(cell)), shown) for cell, shown in enumerate(field) if shown <= 8]
    every = map(frozenset, combinations(covered, board.mines))
    return [layout for layout in every if all(len(around & layout) == shown for around, shown in numbers)]


def test_chances_are_those_of_listing_every_layout():
    for board, field in small_positions(300):
        found, every = hint(board.grid, board.mines, field, NO_HURRY), layouts(board, field)
        covered = [cell for cell, shown in enumerate(field) if shown > 8]
        expected = {cell: sum(cell in layout for layout in every) / len(every) for cell in covered}
        assert found.chances == pytest.approx(list(map(expected.get, range(len(field)))))
        assert found.safe == [cell for cell in covered if expected[cell] == 0]
        assert found.mines == [cell for cell in covered if expected[cell] == 1]
        assert found.is_exact
        assert found.best in (found.safe or covered)


def test_a_proof_holds_and_has_no_number_to_spare():
    def proves(numbers):
        around = [set(board.grid.around(number)) & covered for number in numbers]
        cells = sorted(set().union(*around) - {proof.cell})
        with_a_mine = (
            {proof.cell, *others} for count in range(len(cells) + 1) for others in combinations(cells, count)
        )
        return not any(
            all(len(near & mines) == field[number] for near, number in zip(around, numbers, strict=True))
            for mines in with_a_mine
        )

    sizes = set()
    for board, field in small_positions(400):
        covered = {cell for cell, shown in enumerate(field) if shown > 8}
        if proof := hint(board.grid, board.mines, field, NO_HURRY).proof:
            sizes.add(len(proof.numbers))
            assert proof.needs_mine_count != proves(proof.numbers)
            assert not any(map(proves, combinations(proof.numbers, max(len(proof.numbers) - 1, 0))))
    assert sizes >= {0, 2, 3}


def test_an_endgames_guess_wins_as_many_layouts_as_any():
    def wins_by(cell, possible):
        by_number = {}
        for layout in possible:
            if cell not in layout:
                by_number.setdefault(len(layout.intersection(grid.around(cell))), []).append(layout)
        parts = [frozenset(part) for part in by_number.values()]
        return 0 if parts == [possible] else sum(most_wins(grid, part) for part in parts)

    @cache
    def most_wins(grid, possible):
        return 1 if len(possible) == 1 else max(wins_by(cell, possible) for cell in range(grid.size))

    compared = 0
    for board, field in small_positions(300):
        grid, every, found = (
            board.grid,
            frozenset(layouts(board, field)),
            hint(board.grid, board.mines, field, NO_HURRY),
        )
        if not found.safe and len(every) <= 20:
            assert wins_by(found.best, every) == most_wins(grid, every)
            compared += 1
    assert compared > 20


def test_out_of_time_it_estimates_and_claims_only_what_is_proven():
    board = Board(60, 60, 750)
    mines, field = position(board, 900, Random(1))
    found = hint(board.grid, board.mines, field, seconds=0)
    assert not found.is_exact
    assert {mines[cell] for cell in found.safe} == {0}
    assert {mines[cell] for cell in found.mines} == {1}
    assert sorted(cell for cell, chance in enumerate(found.chances) if chance in (0, 1)) == sorted(
        found.safe + found.mines
    )
    assert len(field) - found.chances.count(None) == field.count(Cell.UNKNOWN)


def clears_by_simple_logic(grid, mines, first):
    """A second solver, which shares nothing with the first: it compares each pair of numbers until nothing changes."""
    shovelled, flagged = {first}, set()
    while True:
        clues = {
            (
                frozenset(unknown),
                sum(mines[near] for near in grid.around(cell)) - len(flagged.intersection(grid.around(cell))),
            )
            for cell in shovelled
            if (unknown := set(grid.around(cell)) - shovelled - flagged)
        }
        known = len(shovelled) + len(flagged)
        for one, need in clues:
            for other, other_need in [(frozenset(), 0), *(clue for clue in clues if clue[0] & one)]:
                if need - other_need == len(one - other):
                    flagged |= one - other
                    shovelled |= other - one
            if need == 0:
                shovelled |= one
        assert not any(mines[cell] for cell in shovelled)
        if len(shovelled) + len(flagged) == known:
            return len(shovelled) == mines.count(0)


@pytest.mark.parametrize(
    ("size", "games"), [((4, 4, 4), 64), ((4, 12, 12), 20), ((9, 9, 20), 30), ((30, 16, 99), 6)], ids=str
)
def test_a_no_guess_board_is_cleared_by_logic_from_wherever_it_is_opened(size, games):
    board = Board(*size, first_shovel="opening")
    for game in range(games):
        first = game * 7 % board.grid.size
        mines = no_guess_layout(board, first, Random(game), NO_HURRY)
        assert mines.count(1) == board.mines
        assert not any(mines[cell] for cell in (first, *board.grid.around(first)))
        assert clears_by_simple_logic(board.grid, mines, first)


def test_the_simple_solver_fails_on_a_board_that_needs_a_guess():
    assert not clears_by_simple_logic(Grid(3, 2), bytes([0, 0, 0, 0, 1, 0]), 0)


def test_out_of_time_no_board_is_given():
    with pytest.raises(OutOfTime):
        no_guess_layout(Board(9, 9, 10, first_shovel="opening"), 0, Random(0), seconds=-1)


def test_a_fifty_fifty_loses_half_of_the_layouts_that_no_number_can_tell_from_their_twin():
    sizes = set()
    for board, field in small_positions(300):
        grid, every = board.grid, layouts(board, field)
        seen = Position.seen_in(grid, board.mines, field)
        for cells, walls, lost in fifty_fifties(seen, odds_in(seen)):
            twinned = [
                layout
                for layout in every
                if layout ^ cells in every
                and all(
                    len(layout.intersection(grid.around(cell))) == len((layout ^ cells).intersection(grid.around(cell)))
                    for cell in set(range(grid.size)) - layout - cells
                )
                and (len(cells) == 2 or (min(cells) in layout) == (max(cells) in layout))
            ]
            assert len(twinned) == 2 * lost
            assert all(walls <= layout for layout in twinned)
            sizes.add((len(cells), len(walls)))
    assert sizes >= {(2, 2), (4, 1), (4, 2)}


def test_a_walled_in_pocket_is_played_first_however_many_layouts_the_rest_has():
    board = Board(30, 2, 12)
    mines = mine_map(board.grid, [0, 4, 5, 6, 7, *range(12, 60, 7)])
    field = bytearray([Cell.UNKNOWN]) * board.grid.size
    dig(board.grid, mines, field, [2, 3])
    seen = Position.seen_in(board.grid, board.mines, bytes(field))
    for cell in (4, 5):
        seen.decide(cell, is_mine=True)
    odds = odds_in(seen)
    assert odds.layouts > MOST_LAYOUTS
    assert best_by_search(seen, odds) in (0, 1)
