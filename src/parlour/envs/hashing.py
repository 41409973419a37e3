"""Any view as a fixed number of numbers, for a game that has no `features` of its own."""

from collections.abc import Iterator
from typing import Any, Final
from zlib import crc32

SIZE: Final = 256


def hashed(view: Any) -> list[float]:
    """Each value adds to the place that its path hashes to: a number its size, and anything else 1."""
    numbers = [0.0] * SIZE
    for path, amount in _leaves(view, ""):
        numbers[crc32(path.encode()) % SIZE] += amount
    return numbers


def _leaves(data: Any, path: str) -> Iterator[tuple[str, float]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, f"{path}.{key}")
    elif isinstance(data, list):
        yield f"{path}#", len(data)
        for place, value in enumerate(data):
            yield from _leaves(value, f"{path}.{place}")
            if not isinstance(value, dict | list):  # how often it is there, wherever it stands
                yield f"{path} has {value}", 1
    elif isinstance(data, int | float):
        yield path, data
    elif data is not None:
        yield f"{path}={data}", 1
