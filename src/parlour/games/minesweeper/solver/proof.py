"""Why a cell is safe, in as few numbers as can be found."""

from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from parlour.games.minesweeper.rules.grid import Grid, is_number
from parlour.games.minesweeper.solver.position import Clue, neighbours_in
from parlour.games.minesweeper.solver.regions import count_region, split

_REACHES: Final = (2, 3, 5, 8, 30)
_MOST_TRIED: Final = 30
_MOST_COMPARED: Final = 3


class Proof(NamedTuple):
    cell: int
    numbers: list[int]
    needs_mine_count: bool = False
    """The numbers near it are not enough: it follows from all of them and the count of mines."""


def simplest_proof(grid: Grid, field: bytes, safe: Collection[int], deadline: float | None = None) -> Proof:
    """For one of these safe cells. None of its numbers can be left out. Raises `OutOfTime`."""
    around = neighbours_in(grid)
    clues = {
        cell: (covered, shown)
        for cell, shown in enumerate(field)
        if is_number(shown) and (covered := frozenset(near for near in around[cell] if not is_number(field[near])))
    }
    if quick := min(_short_proofs(clues, around, safe), key=lambda proof: len(proof.numbers), default=None):
        return quick
    touched = sorted(cell for cell in safe if any(near in clues for near in around[cell]))[:_MOST_TRIED]
    for reach in _REACHES:
        proofs = []
        for cell in touched:
            numbers = sorted(_within(grid, cell, reach, clues), key=lambda one: -_distance(grid, cell, one))
            if _proves(clues, numbers, cell, deadline):
                proofs.append(Proof(cell, _pared(clues, numbers, cell, deadline)))
                if len(proofs) == _MOST_COMPARED or len(proofs[-1].numbers) == 3:
                    break
        if proofs:
            return min(proofs, key=lambda proof: len(proof.numbers))
    return Proof(min(safe), [], needs_mine_count=True)


def _short_proofs(
    clues: dict[int, Clue], around: tuple[tuple[int, ...], ...], safe: Collection[int]
) -> Iterator[Proof]:
    """A zero, or a number whose mines another number forces into the cells that they share."""
    for cell in sorted(safe):
        for number in filter(clues.__contains__, around[cell]):
            cells, need = clues[number]
            if need == 0:
                yield Proof(cell, [number])
                return
            for other in {near for shared in cells for near in around[shared] if near in clues}:
                others, other_need = clues[other]
                if cell not in others and other_need - len(others - cells) == need:
                    yield Proof(cell, sorted((number, other)))
                    return


def _pared(clues: dict[int, Clue], numbers: list[int], cell: int, deadline: float | None) -> list[int]:
    """Leave numbers out, the farthest first: many at a time, then fewer and fewer."""
    step = len(numbers)
    while step > 1:
        step, index = (step + 2) // 3, 0
        while index < len(numbers):
            fewer = numbers[:index] + numbers[index + step :]
            numbers, index = (fewer, index) if _proves(clues, fewer, cell, deadline) else (numbers, index + step)
    return sorted(numbers)


def _proves(clues: dict[int, Clue], numbers: list[int], cell: int, deadline: float | None) -> bool:
    for part in split(clues[number] for number in numbers):
        if any(cell in cells for cells, _ in part):
            return any(cell in cells and not any(mined) for cells, mined in count_region(part, deadline).boxes)
    return False


def _within(grid: Grid, cell: int, reach: int, clues: dict[int, Clue]) -> list[int]:
    x, y = grid.spot(cell)
    spots = ((x + across, y + down) for across in range(-reach, reach + 1) for down in range(-reach, reach + 1))
    return [near for spot in spots if grid.holds(*spot) and (near := grid.at(*spot)) in clues]


def _distance(grid: Grid, one: int, other: int) -> int:
    (x, y), (other_x, other_y) = grid.spot(one), grid.spot(other)
    return (x - other_x) ** 2 + (y - other_y) ** 2
