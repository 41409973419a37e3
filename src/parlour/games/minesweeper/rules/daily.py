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


def day_on(when: date) -> int:
    return (when - date_of(0)).days


def end_of(day: int) -> Instant:
    return (day + 1) * _DAY_MS


def streaks(days: set[int], today: int) -> tuple[int, int]:
    """The run of days that can still go on, and the longest.

    >>> streaks({1, 2, 3, 7, 8}, today=9), streaks({1, 2, 3, 7, 8}, today=10)
    ((2, 3), (0, 3))
    """
    ending_on: dict[int, int] = {}
    for day in sorted(days):
        ending_on[day] = ending_on.get(day - 1, 0) + 1
    return ending_on.get(today) or ending_on.get(today - 1, 0), max(ending_on.values(), default=0)
