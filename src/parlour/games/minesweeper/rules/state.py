"""A game in progress, and its one event."""

from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core import Instant
from parlour.games.minesweeper.rules.board import Board

Status: TypeAlias = Literal["new", "playing", "paused", "killed", "won"]


class Break(Struct, frozen=True):
    start: Instant
    end: Instant | None = None


class State(Struct, frozen=True, omit_defaults=True):
    board: Board
    field: bytes
    """What each cell shows."""
    created_at: Instant
    updated_at: Instant
    mines: bytes | None = None
    """1 for each mined cell. Unless a layout was given, there are none until the first shovel."""
    started_at: Instant | None = None
    ending: Literal["killed", "won"] | None = None
    bbbv: int | None = None
    clicks: int = 0
    pauses: tuple[Break, ...] = ()

    @property
    def is_paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1].end is None

    @property
    def status(self) -> Status:
        if self.is_paused:
            return "paused"
        return self.ending or ("new" if self.started_at is None else "playing")


class Changed(Struct, frozen=True, tag=True):
    """The cells that a move changed, in order, and what each shows now."""

    cells: tuple[int, ...]
    shown: bytes
