"""A game in progress, and its one event."""

from typing import Final, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Instant
from parlour.games.minesweeper.rules.board import Board
from parlour.games.minesweeper.rules.daily import day_of

Status: TypeAlias = Literal["new", "playing", "paused", "killed", "won"]
MoveName: TypeAlias = Literal["shovel", "chord", "mark", "unmark", "pause", "resume"]

_LARGEST_SKEW_MS: Final = 1000  # between the clocks of two nodes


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
    bbbv_cleared: int = 0
    clicks: int = 0
    pauses: tuple[Break, ...] = ()
    is_assisted: bool = False
    """By a hint, or by having seen the daily board before."""
    day: int | None = None
    """Of a daily game."""
    last_dug: tuple[int, ...] = ()
    """Once killed: what the fatal move uncovered, the mine last."""

    @property
    def is_paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1].end is None

    @property
    def status(self) -> Status:
        if self.is_paused:
            return "paused"
        return self.ending or ("new" if self.started_at is None else "playing")

    @property
    def played_ms(self) -> int:
        """From the first move to the latest, without the pauses."""
        if self.started_at is None:
            return 0
        paused = sum(one.end - one.start for one in self.pauses if one.end is not None and one.start >= self.started_at)
        return max(self.updated_at - self.started_at - paused, 0)

    @property
    def is_ranked(self) -> bool:
        is_late = self.day is not None and day_of(self.updated_at) > self.day
        return self.board.is_standard and not (self.pauses or self.is_assisted or is_late)

    @property
    def board_name(self) -> str | None:
        """As its leaderboard is called. A board that was altered, chosen or seen before has none."""
        if self.day is not None:
            return None if self.is_assisted else "daily"
        return f"{self.board.preset}{'-no-guess' if self.board.no_guess else ''}" if self.board.is_standard else None

    def as_of(self, now: Instant) -> Self:
        """If the clock was set back, its times move back too. Or the game would be won in no time, and top the list."""
        back = self.updated_at - now
        if back <= _LARGEST_SKEW_MS:
            return self
        return replace(
            self,
            updated_at=now,
            started_at=None if self.started_at is None else self.started_at - back,
            pauses=tuple(Break(one.start - back, None if one.end is None else one.end - back) for one in self.pauses),
        )

    def is_sealed(self, now: Instant | None) -> bool:
        """Until its day is over, a daily game shows nothing that would help another player."""
        return self.day is not None and (now is None or day_of(now) <= self.day)


class Moved(Struct, frozen=True, tag=True, omit_defaults=True):
    """A move, the cells that it changed and what each shows now."""

    name: MoveName
    status: Status
    elapsed_ms: int
    cell: int | None = None
    cells: tuple[int, ...] = ()
    shown: bytes = b""
