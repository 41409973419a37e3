"""Who meets whom."""

from collections.abc import Iterator
from typing import TypeAlias

from parlour.games.capture.rules.tournament.state import Place

Pairing: TypeAlias = tuple[int, tuple[Place | None, Place | None]]


def round_robin(count: int) -> Iterator[Pairing]:
    """Everyone meets everyone once, and at most one other in a stage: one stays put while the rest go round."""
    ring: list[Place | None] = [*range(count), *([None] if count % 2 else [])]
    for stage in range(len(ring) - 1):
        for one, other in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            if one is not None and other is not None:
                yield stage, (one, other)
        ring.insert(1, ring.pop())


def knockout(count: int) -> Iterator[Pairing]:
    """The best seeds get the byes, and meet each other last. Tie `n` feeds the next stage's `n // 2`."""
    seeds = [0]
    while len(seeds) < count:
        seeds = [seed for better in seeds for seed in (better, 2 * len(seeds) - 1 - better)]
    for one, other in zip(seeds[::2], seeds[1::2], strict=True):
        yield 0, (one, other if other < count else None)
    for stage in range(1, len(seeds).bit_length() - 1):
        yield from [(stage, (None, None))] * (len(seeds) >> stage + 1)
