"""The daily board: the same no-guess layout and opening for everyone, from one midnight UTC to the next."""

from datetime import date, timedelta
from typing import Final

from msgspec import Struct

from parlour.core import Instant
from parlour.games.minesweeper.rules.board import PRESETS, Board

DAILY_BOARD: Final = Board(*PRESETS["intermediate"], preset="intermediate", first_shovel="opening", no_guess=True)

_DAY_MS: Final = 86_400_000


class DailyGame(Struct, frozen=True, tag=True):
    day: int
    layout: bytes
    opening: int
    is_first_attempt: bool


def day_of(instant: Instant) -> int:
    return instant // _DAY_MS


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(days=day)
