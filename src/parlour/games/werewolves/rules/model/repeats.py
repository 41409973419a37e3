"""Finding what was given twice."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def repeated(items: Sequence[Item]) -> list[Item]:
    if len(set(items)) == len(items):  # nearly always, and much cheaper than counting
        return []
    return [item for item, count in Counter(items).items() if count > 1]
