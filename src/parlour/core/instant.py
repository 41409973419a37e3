"""Time, as rules are told it."""

from datetime import UTC, datetime, timedelta
from typing import TypeAlias

Instant: TypeAlias = int
"""Milliseconds since 1970, UTC."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def iso_time(instant: Instant) -> str:
    """The form in which all three APIs write times.

    >>> iso_time(1555625753006)
    '2019-04-18T22:15:53.006Z'
    """
    return (_EPOCH + timedelta(milliseconds=instant)).isoformat(timespec="milliseconds").removesuffix("+00:00") + "Z"
