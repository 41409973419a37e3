"""All that can be said of a position within a time limit."""

import time
from contextlib import suppress
from math import fsum
from typing import NamedTuple

from parlour.games.minesweeper.rules.grid import Grid
from parlour.games.minesweeper.solver.guessing import best_guess
from parlour.games.minesweeper.solver.odds import odds_in
from parlour.games.minesweeper.solver.position import Position
from parlour.games.minesweeper.solver.proof import Proof, simplest_proof
from parlour.games.minesweeper.solver.regions import OutOfTime, Region, count_region, split

# An estimate is never 0 or 1, which would claim a proof.
_SUREST = 0.999


class Hint(NamedTuple):
    chances: list[float | None]
    """Of a mine, for each cell that is covered."""
    safe: list[int]
    mines: list[int]
    best: int
    is_exact: bool
    proof: Proof | None


def hint(grid: Grid, mine_count: int, field: bytes, seconds: float) -> Hint:
    """For a game that goes on. Half of the time is for counting, and the rest for estimates, a proof or a guess."""
    started = time.monotonic()
    position = Position.seen_in(grid, mine_count, field)
    position.deduce()
    try:
        chances, is_exact = _count(position, started + seconds / 2), True
    except OutOfTime:
        chances, is_exact = _estimate(position, started + seconds * 0.8), False
    chances |= dict.fromkeys(position.safe, 0.0) | dict.fromkeys(position.mines, 1.0)

    best, proof = min(chances, key=lambda cell: (chances[cell], len(position.around[cell]), cell)), None
    with suppress(OutOfTime):
        if position.safe:
            proof = simplest_proof(grid, field, position.safe, started + seconds)
            best = proof.cell
        elif is_exact and len(chances) < grid.size:  # the first shovel is best in a corner, as chosen above
            best = best_guess(position, odds_in(position, started + seconds), started + seconds)
    return Hint(
        list(map(chances.get, range(grid.size))), sorted(position.safe), sorted(position.mines), best, is_exact, proof
    )


def hint_if_quick(grid: Grid, mine_count: int, field: bytes, seconds: float) -> Hint | None:
    """None if more time could give a better one."""
    deadline = time.monotonic() + seconds
    found = hint(grid, mine_count, field, seconds)
    return found if found.is_exact and time.monotonic() < deadline else None


def _count(position: Position, deadline: float) -> dict[int, float]:
    odds = odds_in(position, deadline)
    inland = position.undecided - odds.frontier()
    chances: dict[int, float] = {}
    for cells, mined in [*odds.boxes, (list(inland), odds.inland_mined)]:
        chances |= dict.fromkeys(cells, mined / odds.layouts)
        for cell in cells if mined in (0, odds.layouts) else ():
            position.decide(cell, is_mine=mined > 0)
    return chances


def _estimate(position: Position, deadline: float) -> dict[int, float]:
    """Takes each region as if the rest of the board were endless, and one too large to count by its numbers alone."""
    density = _unproven(position.mines_left / max(len(position.undecided), 1))
    chances = dict.fromkeys(position.undecided, density)
    for clues in sorted(split(position.clues()), key=len):
        try:
            chances |= _weigh_alone(position, count_region(clues, deadline), density)
        except OutOfTime:
            shares: dict[int, list[float]] = {}
            for cells, need in clues:
                for cell in cells:
                    shares.setdefault(cell, []).append(need / len(cells))
            chances |= {cell: _unproven(fsum(found) / len(found)) for cell, found in shares.items()}
    return chances


def _weigh_alone(position: Position, region: Region, density: float) -> dict[int, float]:
    mined_odds, free_odds = round(density * 1000), round((1 - density) * 1000)
    weights = [mined_odds**extra * free_odds ** (len(region.layouts) - extra) for extra in range(len(region.layouts))]
    total = sum(map(int.__mul__, region.layouts, weights))
    chances: dict[int, float] = {}
    for cells, by_count in region.boxes:
        mined = sum(map(int.__mul__, by_count, weights)) // len(cells)
        chances |= dict.fromkeys(cells, _unproven(mined / total))
        for cell in cells if mined in (0, total) else ():
            position.decide(cell, is_mine=mined > 0)
    return chances


def _unproven(chance: float) -> float:
    return min(max(chance, 1 - _SUREST), _SUREST)
