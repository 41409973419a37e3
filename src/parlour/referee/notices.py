"""What a node tells the others with each commit: which matches changed, and nothing of how."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from parlour.core import Instant
from parlour.referee.group import Group

SIGNAL = "!"
"""Begins a text that is no notice, but one node's word to the others."""

_MOST_IN_ONE = 80  # a notice must stay under 8,000 bytes


class Change(Struct, frozen=True, array_like=True):
    match_id: str
    version: int | None
    """None when the match was deleted."""
    deadline: Instant | None


class Notice(Struct, frozen=True, array_like=True):
    changes: list[Change]
    records_changed: bool


def notices_of(group: Group) -> Iterator[str]:
    changes = [
        Change(match_id, match.version, match.deadline) if match else Change(match_id, None, None)
        for match_id in group.changed
        for match in [group.matches[match_id]]
    ]
    for start in range(0, max(len(changes), group.records_changed), _MOST_IN_ONE):
        yield msgspec.json.encode(Notice(changes[start : start + _MOST_IN_ONE], group.records_changed)).decode()


def read_notice(text: str) -> Notice:
    return msgspec.json.decode(text, type=Notice)
