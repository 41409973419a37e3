"""How sure a share of wins is."""

import math
from typing import Final

Z_95: Final = 1.959964


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of a win, which stays sound with few games and near 0 or 1."""
    weight = games + Z_95**2
    centre = (wins + Z_95**2 / 2) / weight
    margin = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / weight
    return max(0.0, centre - margin), min(1.0, centre + margin)
