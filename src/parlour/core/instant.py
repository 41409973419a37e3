"""Time, as rules are told it."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import TypeAlias

Instant: TypeAlias = int
"""Milliseconds since 1970, UTC."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@lru_cache(maxsize=1024)  # a match's times are in every answer about it
def iso_time(instant: Instant) -> str:
    """The form in which all three APIs write times.

    >>> iso_time(1555625753006)
    '2019-04-18T22:15:53.006Z'
    """
    return (_EPOCH + timedelta(milliseconds=instant)).isoformat(timespec="milliseconds").removesuffix("+00:00") + "Z"
