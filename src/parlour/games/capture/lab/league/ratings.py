"""Ratings on the Elo scale, from a Bayesian Bradley–Terry model. The order of the games doesn't matter."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

import choix
import numpy as np

_AVERAGE: Final = 1500
_SCALE: Final = 400 / math.log(10)
_Z_95: Final = 1.959964
_PRIOR_PRECISION: Final = 1 / 9
"""Before any game, a rating is 1,500 give or take 520. That keeps an unbeaten team's finite."""


class Rating(NamedTuple):
    value: int
    low: int
    high: int


def rate(teams: int, wins: Sequence[tuple[int, int]]) -> list[Rating]:
    """From each decided game's winner and loser, with 95% intervals. Both are relative to the average team."""
    np.random.seed(0)  # choix shuffles the games with it
    means, covariance = choix.ep_pairwise(teams, sorted(wins), _PRIOR_PRECISION, max_iter=1000)
    centre = np.eye(teams) - 1 / teams
    values = _AVERAGE + _SCALE * centre @ means
    margins = _Z_95 * _SCALE * np.sqrt(np.diag(centre @ covariance @ centre))
    return [
        Rating(*(round(value + sign * margin) for sign in (0, -1, 1)))
        for value, margin in zip(values, margins, strict=True)
    ]
