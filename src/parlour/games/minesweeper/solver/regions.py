"""Counts the ways to lay mines in a region: a set of clues that share no cell with any other.

Cells that are in the same clues form a box, and only the number of mines in a box matters. The boxes are taken one
after another, and layouts that leave every clue with the same need are merged, so the work follows the width of the
region and not its number of layouts.
"""

import time
from collections.abc import Iterable
from math import comb
from typing import Final, NamedTuple, TypeAlias

from parlour.games.minesweeper.solver.position import Clue

Clues: TypeAlias = frozenset[Clue]
_Move: TypeAlias = tuple[int, int, int]
"""The needs before a box, how many mines it takes, and the needs after it. Needs are packed, four bits a clue."""

_WAYS: Final = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
_SMALL: Final = 40
_MOST_REMEMBERED: Final = 512
# With a deadline, a count gives up when either of its two tables passes this, however fast the machine is.
_MOST_BYTES: Final = 50_000_000
_BYTES_AN_ENTRY: Final = 120


class OutOfTime(Exception):
    pass


class Region(NamedTuple):
    """`layouts[k]` is the number of layouts with `fewest + k` mines, and a box's `mined[k]` the sum of its mines over
    those. Without a layout, the clues contradict each other.
    """

    clues: Clues
    cells: frozenset[int]
    fewest: int
    layouts: list[int]
    boxes: list[tuple[list[int], list[int]]]


def check_time(deadline: float | None) -> None:
    if deadline is not None and time.monotonic() > deadline:
        raise OutOfTime


def _check_room(held: int, deadline: float | None) -> None:
    if deadline is not None and held > _MOST_BYTES:
        raise OutOfTime


def split(clues: Iterable[Clue]) -> list[Clues]:
    clues_at: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue[0]:
            clues_at.setdefault(cell, []).append(clue)
    regions = []
    while clues_at:
        waiting = clues_at.popitem()[1]
        joined = set(waiting)
        for cells, _ in waiting:
            for cell in cells:
                for clue in clues_at.pop(cell, ()):
                    if clue not in joined:
                        joined.add(clue)
                        waiting.append(clue)
        regions.append(frozenset(joined))
    return regions


# Not `lru_cache`, which would take the deadline for a part of the key. Even 36 clues can take too long to count.
_remembered: dict[Clues, Region] = {}


def count_region(clues: Clues, deadline: float | None = None) -> Region:
    check_time(deadline)
    region = _remembered.pop(clues, None) or _count(clues, deadline)
    if len(clues) <= _SMALL or deadline is None:
        _remembered[clues] = region
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    return region


def _count(clues: Clues, deadline: float | None) -> Region:
    listed = list(clues)
    boxes = _boxes_in_order(listed)
    cells = frozenset(cell for _, members in boxes for cell in members)
    start = sum(need << 4 * index for index, (_, need) in enumerate(listed))
    steps, total = _walk(listed, boxes, start, deadline)
    if not total:
        return Region(clues, cells, 0, [], [])

    # A count for each number of mines is kept in one integer, `width` bits each, so that a shift adds a mine and a
    # product combines two halves of the region.
    width = total.bit_length() + 4
    endings, held = [{0: 1}], 0
    for (_, members), moves in zip(reversed(boxes), reversed(steps), strict=True):
        check_time(deadline)
        later, earlier, ways = endings[-1], {}, _WAYS[len(members)]  # type: ignore[var-annotated]
        for before, mines, after in moves:
            if after in later:
                earlier[before] = earlier.get(before, 0) + (later[after] * ways[mines] << mines * width)
        held += len(earlier) * (_BYTES_AN_ENTRY + next(iter(earlier.values())).bit_length() // 8)
        _check_room(held, deadline)
        endings.append(earlier)
    everything = endings.pop()[start]
    fewest = ((everything & -everything).bit_length() - 1) // width
    shifts, mask = range(fewest * width, everything.bit_length(), width), (1 << width) - 1

    counted, beginnings = [], {start: 1}
    for (_, members), moves in zip(boxes, steps, strict=True):
        later, reached, ways, mined = endings.pop(), {}, _WAYS[len(members)], 0  # type: ignore[var-annotated]
        for before, mines, after in moves:
            if after in later:
                so_far = beginnings[before] * ways[mines] << mines * width
                reached[after] = reached.get(after, 0) + so_far
                if mines:
                    mined += so_far * later[after] * mines
                    if deadline:
                        check_time(deadline)
        counted.append((members, [mined >> shift & mask for shift in shifts]))
        beginnings = reached
    return Region(clues, cells, fewest, [everything >> shift & mask for shift in shifts], counted)


def _walk(
    clues: list[Clue], boxes: list[tuple[tuple[int, ...], list[int]]], start: int, deadline: float | None
) -> tuple[list[list[_Move]], int]:
    """Each box's possible moves, and the number of layouts."""
    room = [len(cells) for cells, _ in clues]
    layer, steps, held = {start: 1}, [], 0
    for owners, members in boxes:
        check_time(deadline)
        size, one_each, limits = len(members), 0, []
        for owner in owners:
            room[owner] -= size
            one_each += 1 << 4 * owner
            limits.append((4 * owner, room[owner]))
        moves, following, ways = [], {}, _WAYS[size]  # type: ignore[var-annotated]
        for needs, count in layer.items():
            least, most = 0, size
            for shift, room_left in limits:
                need = needs >> shift & 15
                if need < most:
                    most = need
                if need - room_left > least:
                    least = need - room_left
            for mines in range(least, most + 1):
                after = needs - mines * one_each
                following[after] = following.get(after, 0) + count * ways[mines]
                moves.append((needs, mines, after))
        held += len(moves) * (_BYTES_AN_ENTRY + len(clues) // 2)
        _check_room(held, deadline)
        steps.append(moves)
        layer = following
    return steps, layer.get(0, 0)


def _boxes_in_order(clues: list[Clue]) -> list[tuple[tuple[int, ...], list[int]]]:
    """Each box's clues and cells. The begun clue that is nearest to its end comes next, to keep few of them open."""
    owners_of: dict[int, list[int]] = {}
    for index, (cells, _) in enumerate(clues):
        for cell in cells:
            owners_of.setdefault(cell, []).append(index)
    boxes: dict[tuple[int, ...], list[int]] = {}
    for cell, owners in owners_of.items():
        boxes.setdefault(tuple(owners), []).append(cell)
    left: list[list[tuple[int, ...]]] = [[] for _ in clues]
    for box in boxes:
        for owner in box:
            left[owner].append(box)

    ordered, begun = [], {min(owners_of.items())[1][0]: 0}
    while begun:
        for box in tuple(left[min(begun, key=begun.__getitem__)]):
            ordered.append((box, boxes[box]))
            for owner in box:
                left[owner].remove(box)
                begun[owner] = len(left[owner])
                if not left[owner]:
                    del begun[owner]
    return ordered
