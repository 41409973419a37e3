"""What clients are sent."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from itertools import starmap
from typing import Annotated, Literal, TypeAlias, TypeVar, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.core import Instant, iso_time
from parlour.games.minesweeper.rules import Grid, Moved, Status, View

# In the order of the rules' cell values.
CellValue: TypeAlias = Literal[
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "unknown", "bomb mark", "question mark", "bomb"
]
_CELL_VALUES: tuple[CellValue, ...] = get_args(CellValue)

Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Coordinates(Struct, gc=False):
    x: int
    y: int


class CellChange(Struct, gc=False):
    coordinates: Coordinates
    cell: CellValue


class PauseTimes(Struct):
    start_date_time: Time
    end_date_time: Time | None


class WatchedGame(Struct, kw_only=True):
    """`field[x][y]` is a cell. The fields from `mine_spots` on are there once the game has ended."""

    creation_date_time: Time
    updated_date_time: Time
    status: Status
    field: list[list[CellValue]] | UnsetType = UNSET
    pauses: list[PauseTimes]
    width: int
    length: int
    mines: int
    mines_left: int
    ranked: bool
    elapsed_ms: int
    no_guess: bool
    day: date | UnsetType = UNSET
    sealed: bool | UnsetType = UNSET
    mine_spots: list[Coordinates] | UnsetType = UNSET
    bbbv: int | UnsetType = UNSET
    bbbv_cleared: int | UnsetType = UNSET
    clicks: int | UnsetType = UNSET


class Minesweeper(WatchedGame):
    """A game, for its player. A daily one has its `day`, and is `sealed` until that is over."""

    id: str
    kept: Annotated[bool, Meta(description="True if it is among an account's games.")] | UnsetType = UNSET


class MoveResult(Struct):
    minesweeper: Minesweeper
    cell_changes: list[CellChange]


class Failure(Struct):
    failure: str
    minesweeper: Minesweeper | UnsetType = UNSET


class WrongTime(Struct):
    reason: Annotated[str, Meta(examples=["game over", "game paused", "game not paused"])]
    minesweeper: Minesweeper


Shown = TypeVar("Shown", bound=WatchedGame)


def minesweeper(game_id: str, view: View, now: Instant, *, with_field: bool) -> Minesweeper:
    return _game(partial(Minesweeper, game_id), view, now, with_field)


def watched(view: View, now: Instant) -> WatchedGame:
    return _game(WatchedGame, view, now, with_field=True)


def _game(shape: Callable[..., Shown], view: View, now: Instant, with_field: bool) -> Shown:
    answer = shape(
        creation_date_time=iso_time(view.created_at),
        updated_date_time=iso_time(view.updated_at),
        status=view.status,
        field=_columns(view) if with_field else UNSET,
        pauses=[PauseTimes(iso_time(one.start), None if one.end is None else iso_time(one.end)) for one in view.pauses],
        width=view.grid.width,
        length=view.grid.length,
        mines=view.mines,
        mines_left=view.mines_left,
        ranked=view.ranked,
        elapsed_ms=view.elapsed_ms(now),
        no_guess=view.no_guess,
        day=view.day or UNSET,
        sealed=view.is_sealed or UNSET,
    )
    if view.aftermath is not None:
        spots = view.aftermath.mine_spots
        answer.mine_spots = UNSET if spots is None else list(starmap(Coordinates, spots))
        answer.bbbv = view.aftermath.bbbv
        answer.bbbv_cleared = view.aftermath.bbbv_cleared
        answer.clicks = view.aftermath.clicks
    return answer


def coordinates_of(grid: Grid, cells: Iterable[int]) -> list[Coordinates]:
    return list(starmap(Coordinates, grid.spots(cells)))


def cell_changes(grid: Grid, move: Moved) -> list[CellChange]:
    return list(map(CellChange, coordinates_of(grid, move.cells), map(_CELL_VALUES.__getitem__, move.shown)))


def _columns(view: View) -> list[list[CellValue]]:
    values = [_CELL_VALUES[cell] for cell in view.field]
    return [values[start : start + view.grid.length] for start in range(0, len(values), view.grid.length)]
