from random import Random

import pytest

from parlour.core import Chance, Refusal
from parlour.games.minesweeper.rules import (
    MINESWEEPER,
    PLAYER,
    Board,
    Cell,
    Chord,
    Grid,
    Mark,
    Pause,
    Reason,
    Resume,
    Shovel,
    Unmark,
)
from parlour.games.minesweeper.rules.board import lay_mines, mine_map
from parlour.games.minesweeper.rules.digging import count_bbbv, dig

SYMBOLS = "012345678.F?X"


class Field:
    """A game drawn as rows of text: x runs to the right and y down. `*` is a mine."""

    def __init__(self, *rows, board=None):
        layout = tuple((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*")
        self.now = 0
        self.chance = Chance(b"seed")
        board = board or Board(len(rows[0]), len(rows), len(layout), layout=layout)
        self.state = MINESWEEPER.setup(board, self.now, self.chance).state

    def play(self, *moves, after=0):
        self.now += after
        for move in moves:
            step = MINESWEEPER.apply(self.state, PLAYER, move, self.now, self.chance)
            self.state = step.state
            self.changed = [self.view.grid.spot(cell) for event in step.events for cell in event.fact.cells]
        return self

    def refusal(self, move):
        with pytest.raises(Refusal) as refused:
            self.play(move)
        return refused.value.reason

    @property
    def view(self):
        return MINESWEEPER.view(self.state, PLAYER)

    @property
    def rows(self):
        grid, field = self.view.grid, self.view.field
        return ["".join(SYMBOLS[field[grid.at(x, y)]] for x in range(grid.width)) for y in range(grid.length)]


def test_a_number_is_uncovered_alone():
    assert Field("*..", "..*").play(Shovel(1, 0)).rows == [".2.", "..."]


def test_an_empty_area_spreads_to_its_numbers():
    field = Field("...*.", ".....", "...*.").play(Shovel(0, 0))
    assert field.rows == ["001..", "002..", "001.."]
    assert field.changed[0] == (0, 0)
    assert len(set(field.changed)) == len(field.changed) == 9


def test_spreading_goes_round_marks_of_both_kinds():
    field = Field("....*", ".....").play(Mark(1, 0), Mark(2, 1, question=True), Shovel(0, 0))
    assert field.rows == ["0F01.", "00?1."]


def test_shovelling_a_mine_kills_and_shows_that_one_only():
    field = Field("*.*").play(Shovel(0, 0))
    assert (field.rows, field.view.status) == (["X.."], "killed")
    assert field.view.aftermath.mine_spots == ((0, 0), (2, 0))


def test_the_game_is_won_when_every_free_cell_is_shovelled_whatever_is_marked():
    field = Field(".*.").play(Mark(1, 0), Shovel(0, 0))
    assert (field.view.status, field.view.aftermath) == ("playing", None)
    assert field.play(Unmark(1, 0), Shovel(2, 0)).view.status == "won"
    assert field.view.aftermath.clicks == 4


def test_a_mark_replaces_a_mark_and_only_bomb_marks_count():
    field = Field("*..").play(Mark(0, 0), Mark(1, 0), Mark(2, 0))
    assert field.view.mines_left == -2
    assert field.play(Mark(2, 0, question=True)).rows == ["FF?"]
    assert field.view.mines_left == -1


def test_unmarking_an_unmarked_cell_starts_the_game_and_changes_no_cell():
    field = Field("*.").play(Unmark(1, 0))
    assert (field.changed, field.view.status) == ([], "playing")


def test_a_chord_shovels_the_unmarked_neighbours_of_a_satisfied_number():
    field = Field("*..", "...", "...", "*..").play(Shovel(1, 1), Chord(1, 1))
    assert field.changed == []
    field.play(Mark(0, 0), Mark(0, 1, question=True), Chord(1, 1))
    assert field.rows == ["F10", "?10", "110", ".10"]


def test_a_chord_on_a_wrong_mark_stops_at_the_first_mine():
    field = Field("...", "*..", "..*").play(Shovel(1, 1), Mark(1, 0), Mark(1, 2), Chord(1, 1))
    assert (field.rows, field.view.status) == (["1F.", "X2.", ".F."], "killed")


def test_a_chord_on_a_covered_cell_does_not_start_the_game():
    assert Field("*..").play(Chord(2, 0)).view.status == "new"


def test_refusals_come_in_order():
    field = Field("*...", "...*").play(Shovel(1, 0), Mark(0, 0, question=True))
    assert field.refusal(Shovel(4, 0)) == field.refusal(Mark(0, -1)) == Reason.OUT_OF_BOUNDS
    assert {field.refusal(move(1, 0)) for move in (Shovel, Mark, Unmark)} == {Reason.ALREADY_SHOVELLED}
    assert field.refusal(Shovel(0, 0)) == Reason.MARKED
    assert field.refusal(Resume()) == Reason.NOT_PAUSED
    field.play(Pause())
    assert field.refusal(Shovel(4, 0)) == field.refusal(Pause()) == Reason.PAUSED
    field.play(Resume(), Shovel(3, 1))
    assert {field.refusal(move) for move in (Shovel(4, 0), Chord(1, 0), Pause(), Resume())} == {Reason.GAME_OVER}


def test_a_new_game_is_new_again_after_a_pause():
    field = Field("*.").play(Pause())
    assert field.view.status == "paused"
    assert field.play(Resume()).view.status == "new"


def test_the_clock_runs_from_the_first_move_and_skips_pauses():
    field = Field("*..*.").play(Pause(), after=1).play(Resume(), after=2)
    assert field.view.elapsed_ms(50) == 0
    field.play(Shovel(1, 0), after=100).play(Pause(), after=10)
    assert field.view.elapsed_ms(field.now + 5000) == 10
    field.play(Resume(), after=7000)
    assert field.view.elapsed_ms(field.now + 20) == 30
    field.play(Shovel(0, 0), after=40)
    assert field.view.elapsed_ms(field.now + 9000) == 50


@pytest.mark.parametrize(
    ("rows", "bbbv"),
    [(["*.."], 1), ([".*."], 2), (["..*.."], 2), (["...", ".*.", "..."], 8), (["*....", ".....", "....*"], 1)],
)
def test_3bv_counts_empty_areas_and_the_numbers_that_they_do_not_show(rows, bbbv):
    field = Field(*rows)
    mine = field.view.grid.spot(field.state.mines.index(1))
    assert field.play(Shovel(*mine)).view.aftermath.bbbv == bbbv


def test_only_an_unaltered_unpaused_preset_is_ranked():
    assert Field(board=Board(9, 9, 10, preset="beginner")).view.ranked
    assert not Field(board=Board(9, 9, 11, preset="beginner")).view.ranked
    assert not Field(board=Board(9, 9, 10, preset="beginner")).play(Pause(), Resume()).view.ranked
    layout = (*((x, 0) for x in range(9)), (0, 1))
    assert not Field(board=Board(9, 9, 10, preset="beginner", layout=layout)).view.ranked


@pytest.mark.parametrize(("mines", "free_neighbours"), [(1, 8), (11, 8), (14, 5), (19, 0)])
def test_an_opening_spares_as_many_neighbours_as_the_count_allows(mines, free_neighbours):
    grid, first = Grid(5, 4), Grid(5, 4).at(2, 1)
    for seed in range(20):
        laid = lay_mines(Board(5, 4, mines, first_shovel="opening"), first, Random(seed))
        assert (laid.count(1), laid[first]) == (mines, 0)
        assert [laid[near] for near in grid.around(first)].count(0) == free_neighbours


def test_a_safe_first_shovel_leaves_every_other_cell_open_to_a_mine():
    assert {lay_mines(Board(3, 2, 1), 2, Random(seed)).index(1) for seed in range(100)} == {0, 1, 3, 4, 5}


def spread_cell_by_cell(grid, mines, field, cell):
    if field[cell] == Cell.UNKNOWN:
        field[cell] = sum(mines[near] for near in grid.around(cell))
        for near in grid.around(cell) if field[cell] == 0 else ():
            spread_cell_by_cell(grid, mines, field, near)


def test_digging_and_3bv_agree_with_a_walk_from_cell_to_cell():
    for random in map(Random, range(500)):
        grid = Grid(random.randint(1, 12), random.randint(2, 12))
        mines = mine_map(grid, random.sample(range(grid.size), random.randint(1, grid.size // 5 + 1) % grid.size))
        free = [cell for cell in range(grid.size) if not mines[cell]]
        field = bytearray(random.choices([Cell.UNKNOWN, Cell.BOMB_MARK], [9, 1], k=grid.size))
        for cell in random.choices(free, k=3):
            before, expected = bytes(field), field.copy()
            spread_cell_by_cell(grid, mines, expected, cell)
            changed = dig(grid, mines, field, [cell])
            assert field == expected
            assert sorted(changed) == [one for one in range(grid.size) if before[one] != field[one]]

        field, shovels = bytearray([Cell.UNKNOWN]) * grid.size, 0
        for cell in sorted(free, key=lambda one: any(mines[near] for near in grid.around(one))):
            shovels += field[cell] == Cell.UNKNOWN
            spread_cell_by_cell(grid, mines, field, cell)
        assert count_bbbv(grid, mines) == shovels
