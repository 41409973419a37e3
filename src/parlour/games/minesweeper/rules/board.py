"""What a player asks for before a game, and where the mines go."""

from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core import Chance, Refusal, phrase
from parlour.games.minesweeper.rules.grid import Grid, Spot
from parlour.games.minesweeper.rules.moves import Reason

Preset: TypeAlias = Literal["beginner", "intermediate", "expert"]
FirstShovel: TypeAlias = Literal["safe", "opening"]

LONGEST_SIDE = 250
NO_GUESS_SIDES = range(4, 51)
PRESETS: dict[Preset, tuple[int, int, int]] = {
    "beginner": (9, 9, 10),
    "intermediate": (16, 16, 40),
    "expert": (30, 16, 99),
}


class Board(Struct, frozen=True, omit_defaults=True):
    width: int = 5
    length: int = 5
    mines: int = 4
    preset: Preset | None = None
    """The preset that it was asked for by, whether or not it was then altered."""
    first_shovel: FirstShovel = "safe"
    no_guess: bool = False
    layout: tuple[Spot, ...] | None = None
    seed: str | None = None

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.length)

    @property
    def is_standard(self) -> bool:
        dimensions = (self.width, self.length, self.mines)
        is_chosen = self.layout is not None or self.seed is not None
        return self.preset is not None and dimensions == PRESETS[self.preset] and not is_chosen

    def seeded_luck(self) -> Random | None:
        return None if self.seed is None else Chance(self.seed.encode()).stream("mines")


def check_board(board: Board) -> None:
    if fault := _size_fault(board) or _no_guess_fault(board) or _layout_fault(board):
        raise Refusal(Reason.BAD_BOARD, fault)


def lay_mines(board: Board, first: int, random: Random) -> bytes:
    """Mines at random, but not under the first shovel. An opening spares as many of its neighbours as it can."""
    grid = board.grid
    spared = {first}
    if board.first_shovel == "opening":
        around = grid.around(first)
        spared.update(random.sample(around, min(len(around), grid.size - board.mines - 1)))
    drawn = random.sample(range(grid.size), board.mines + len(spared))
    return mine_map(grid, [cell for cell in drawn if cell not in spared][: board.mines])


def mine_map(grid: Grid, mined: list[int]) -> bytes:
    mines = bytearray(grid.size)
    for cell in mined:
        mines[cell] = 1
    return bytes(mines)


def _size_fault(board: Board) -> str | None:
    if not (1 <= board.width <= LONGEST_SIDE and 1 <= board.length <= LONGEST_SIDE):
        return phrase("width and length must be 1 to {most}", most=LONGEST_SIDE)
    if board.mines < 1:
        return phrase("a board needs at least one mine")
    if board.mines >= board.grid.size:
        return phrase(
            "{mines} mines leave no free cell on a {width} x {length} board",
            mines=board.mines,
            width=board.width,
            length=board.length,
        )
    return None


def _no_guess_fault(board: Board) -> str | None:
    if not board.no_guess:
        return None
    if board.layout is not None:
        return phrase("a board can't have both a layout and no_guess")
    if board.width not in NO_GUESS_SIDES or board.length not in NO_GUESS_SIDES:
        return phrase(
            "with no_guess, width and length must be {least} to {most}",
            least=NO_GUESS_SIDES[0],
            most=NO_GUESS_SIDES[-1],
        )
    if 4 * board.mines > board.grid.size:
        return phrase(
            "with no_guess, at most a quarter of the cells can be mines: {size} on this board",
            size=board.grid.size // 4,
        )
    return None


def _layout_fault(board: Board) -> str | None:
    if board.layout is None:
        return None
    if board.seed is not None:
        return phrase("a board can't have both a layout and a seed")
    seen: set[Spot] = set()
    for x, y in board.layout:
        if not board.grid.holds(x, y):
            return phrase(
                "the layout's spot [{x}, {y}] is off the {width} x {length} board",
                x=x,
                y=y,
                width=board.width,
                length=board.length,
            )
        if (x, y) in seen:
            return phrase("the layout has the spot [{x}, {y}] twice", x=x, y=y)
        seen.add((x, y))
    if len(seen) != board.mines:
        return phrase("mines is {mines}, but the layout has {count}", mines=board.mines, count=len(seen))
    return None
