"""What can be seen of a game. The mines are in it only once the game has ended."""

from datetime import date
from itertools import compress

from msgspec import Struct

from parlour.core import Instant
from parlour.games.minesweeper.rules.daily import date_of
from parlour.games.minesweeper.rules.grid import Cell, Grid, Spot
from parlour.games.minesweeper.rules.state import Break, State, Status


class Aftermath(Struct, frozen=True):
    mine_spots: tuple[Spot, ...] | None
    bbbv: int
    bbbv_cleared: int
    clicks: int


class View(Struct, frozen=True):
    grid: Grid
    field: bytes
    status: Status
    mines: int
    mines_left: int
    ranked: bool
    created_at: Instant
    updated_at: Instant
    played_ms: int
    no_guess: bool
    day: date | None
    is_sealed: bool
    pauses: tuple[Break, ...]
    aftermath: Aftermath | None

    def elapsed_ms(self, now: Instant) -> int:
        return self.played_ms + (max(now - self.updated_at, 0) if self.status == "playing" else 0)


def view_at(state: State, now: Instant | None) -> View:
    """Without the time, a daily game is taken to be of today."""
    board = state.board
    return View(
        grid=board.grid,
        field=state.field,
        status=state.status,
        mines=board.mines,
        mines_left=board.mines - state.field.count(Cell.BOMB_MARK),
        ranked=state.is_ranked,
        created_at=state.created_at,
        updated_at=state.updated_at,
        played_ms=state.played_ms,
        no_guess=board.no_guess,
        day=None if state.day is None else date_of(state.day),
        is_sealed=state.is_sealed(now),
        pauses=state.pauses,
        aftermath=_aftermath(state, now),
    )


def _aftermath(state: State, now: Instant | None) -> Aftermath | None:
    if state.ending is None or state.mines is None or state.bbbv is None:
        return None
    grid = state.board.grid
    spots = None if state.is_sealed(now) else tuple(grid.spots(compress(range(grid.size), state.mines)))
    return Aftermath(spots, state.bbbv, state.bbbv_cleared, state.clicks)
