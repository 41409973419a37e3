"""Minesweeper as a kit game for one seat, for `parlour match`. Its rules are the server's."""

from random import Random
from typing import Final

from parlour.core import Chance, Refusal
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, PRESETS, Board, Cell, Grid, Preset, Shovel, State
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.selfplay import next_shovels
from parlour.kit import BadOptions, Choice, Context, Game, Outcome, Picks, Prompt, Seat, Struct

_SIGNS: Final = "012345678#F?*"
"""By a cell's value."""
_NO_LUCK: Final = Chance(b"")
"""Once the mines are laid, nothing is left to it."""


class Options(Struct, frozen=True):
    """The others change the preset."""

    preset: Preset = "beginner"
    width: int | None = None
    length: int | None = None
    mines: int | None = None

    def board(self) -> Board:
        width, length, mines = PRESETS[self.preset]
        given = ((self.width, width), (self.length, length), (self.mines, mines))
        return Board(*(usual if one is None else one for one, usual in given))  # type: ignore[arg-type]


class Solo(Struct, frozen=True):
    player: Seat
    game: State


class View(Struct, frozen=True):
    rows: list[str]
    mines: int


class Minesweeper(Game[Solo]):
    """Uncover every cell that has no mine. A number says how many of the eight cells around it have one.

    `#` is a covered cell. A cell is named `x,y`, from `0,0` at the top left. You may name several at once.
    """

    name = "minesweeper"
    min_seats = max_seats = 1
    state_type = Solo
    options_type = Options

    def setup(self, options: Options, context: Context) -> Solo:
        """The first shovel is made in the corner, so that a seed gives every agent the same mines."""
        chance = Chance(context.random.randbytes(16))
        try:
            state = MINESWEEPER.setup(options.board(), 0, chance).state
        except Refusal as refusal:
            raise BadOptions(refusal.cause) from None
        return Solo(context.seats[0], MINESWEEPER.apply(state, PLAYER, Shovel(0, 0), 0, chance).state)

    def prompt(self, state: Solo, seat: Seat) -> Prompt | None:
        covered = [cell for cell, shown in enumerate(state.game.field) if shown == Cell.UNKNOWN]
        return Prompt("shovel", [Choice("cells", _names(state.game.board.grid, covered), max=len(covered))])

    def apply(self, state: Solo, seat: Seat, picks: Picks, context: Context) -> Solo:
        for name in picks["cells"]:
            x, y = map(int, name.split(","))
            if state.game.ending is None and state.game.field[state.game.board.grid.at(x, y)] == Cell.UNKNOWN:
                state = Solo(seat, MINESWEEPER.apply(state.game, PLAYER, Shovel(x, y), 0, _NO_LUCK).state)
        return state

    def view(self, state: Solo, seat: Seat | None) -> View:
        return View(rows_of(state.game.board.grid, state.game.field), state.game.board.mines)

    def outcome(self, state: Solo) -> Outcome | None:
        return None if state.game.ending is None else Outcome([state.player] if state.game.ending == "won" else [])

    def bot(self, view: View, prompt: Prompt, random: Random) -> Picks:
        grid = Grid(len(view.rows[0]), len(view.rows))
        field = bytes(_SIGNS.index(sign) for column in zip(*view.rows, strict=True) for sign in column)
        return {"cells": _names(grid, sorted(next_shovels(Position.seen_in(grid, view.mines, field))))}

    def text(self, view: View) -> str:
        return "\n".join([f"The board has {view.mines} mines.", *view.rows])


def rows_of(grid: Grid, field: bytes) -> list[str]:
    return ["".join(_SIGNS[shown] for shown in field[y :: grid.length]) for y in range(grid.length)]


def _names(grid: Grid, cells: list[int]) -> list[str]:
    return [f"{x},{y}" for x, y in grid.spots(cells)]
