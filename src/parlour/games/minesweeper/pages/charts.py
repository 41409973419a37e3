"""A player's games as charts: a dot for each, in the order in which they were played, and a line for the trend."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import floor, log10
from statistics import fmean
from typing import Final, NamedTuple

from parlour.core import Instant
from parlour.games.minesweeper.results import Result

WINDOW: Final = 20


class Point(NamedTuple):
    """In percent of the plot, from its top left corner."""

    x: float
    y: float


class Chart(NamedTuple):
    dots: list[Point]
    line: list[Point]
    ticks: list[tuple[float, float]]
    """A value, and its height as a point's `y`."""
    latest: float
    """Where the line ends."""
    first_at: Instant
    last_at: Instant


def charts_of(games: Sequence[Result]) -> dict[str, Chart]:
    """From one board's games, the oldest first. A chart that would have no game is left out."""
    wins = [game for game in games if game.status == "won" and game.elapsed_ms]
    ranked = [game for game in wins if game.is_ranked]
    found = {
        "time": _chart(ranked, [game.elapsed_ms / 1000 for game in ranked], lambda times: list(accumulate(times, min))),
        "win_rate": _chart(games, [100 * (game.status == "won") for game in games], _moving_mean, has_dots=False),
        "speed": _chart(wins, [1000 * game.bbbv_cleared / game.elapsed_ms for game in wins], _moving_mean),
        "efficiency": _chart(wins, [100 * game.bbbv_cleared / game.clicks for game in wins], _moving_mean),
    }
    return {name: chart for name, chart in found.items() if chart}


def _moving_mean(values: Sequence[float]) -> list[float]:
    return [fmean(values[max(end - WINDOW, 0) : end]) for end in range(1, len(values) + 1)]


def _chart(
    games: Sequence[Result],
    values: Sequence[float],
    trend_of: Callable[[Sequence[float]], list[float]],
    *,
    has_dots: bool = True,
) -> Chart | None:
    if not games:
        return None
    ticks, trend = ticks_up_to(max(values) or 100), trend_of(values)

    def height(value: float) -> float:
        return round(100 - 100 * value / ticks[-1], 2)

    def plotted(series: Sequence[float]) -> list[Point]:
        return [Point(round(100 * (at + 0.5) / len(series), 2), height(value)) for at, value in enumerate(series)]

    dots = plotted(values) if has_dots or len(values) == 1 else []
    marks = [(tick, height(tick)) for tick in ticks]
    return Chart(dots, plotted(trend), marks, trend[-1], games[0].played_at, games[-1].played_at)


def ticks_up_to(most: float) -> list[float]:
    """At most five round values, from 0 to one that is no less.

    >>> ticks_up_to(100), ticks_up_to(7.3)
    ([0, 25.0, 50.0, 75.0, 100.0], [0, 2, 4, 6, 8])
    """
    unit = 10 ** floor(log10(most / 4))
    step = next(unit * times for times in (1, 2, 2.5, 5, 10) if 4 * unit * times >= most)
    return [0, *(step * count for count in range(1, 5) if step * (count - 1) < most)]
