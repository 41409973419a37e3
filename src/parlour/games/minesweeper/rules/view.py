"""What can be seen of a game. The mines are in it only once the game has ended."""

from itertools import compress

from msgspec import Struct

from parlour.core import Instant
from parlour.games.minesweeper.rules.grid import Cell, Grid, Spot
from parlour.games.minesweeper.rules.state import Break, State, Status


class Aftermath(Struct, frozen=True):
    mine_spots: tuple[Spot, ...]
    bbbv: int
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
    started_at: Instant | None
    pauses: tuple[Break, ...]
    aftermath: Aftermath | None

    def elapsed_ms(self, now: Instant) -> int:
        """From the first move to the last, or to now, without the pauses."""
        if self.started_at is None:
            return 0
        until = max(now, self.updated_at) if self.status == "playing" else self.updated_at
        paused = sum(
            pause.end - pause.start for pause in self.pauses if pause.end is not None and pause.start >= self.started_at
        )
        return max(until - self.started_at - paused, 0)


def view_of(state: State) -> View:
    board = state.board
    return View(
        grid=board.grid,
        field=state.field,
        status=state.status,
        mines=board.mines,
        mines_left=board.mines - state.field.count(Cell.BOMB_MARK),
        ranked=board.is_standard and not state.pauses,
        created_at=state.created_at,
        updated_at=state.updated_at,
        started_at=state.started_at,
        pauses=state.pauses,
        aftermath=_aftermath(state),
    )


def _aftermath(state: State) -> Aftermath | None:
    if state.ending is None or state.mines is None or state.bbbv is None:
        return None
    grid = state.board.grid
    spots = tuple(grid.spots(compress(range(grid.size), state.mines)))
    return Aftermath(spots, state.bbbv, state.clicks)
