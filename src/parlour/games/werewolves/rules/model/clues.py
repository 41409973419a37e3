"""The scale on which a bot suspects and dislikes players, and what its secrets tell it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from parlour.games.werewolves.rules.model.names import Seat

# Suspicion is a multiple of a stranger's, so clues multiply.
CLEARED: Final = 0.0
STRANGER: Final = 1.0
SUSPECT: Final = 2.0
"""Enough to spend a power on."""
UNMASKED: Final = 1000.0

FRIEND: Final = 0.0
"""The enmity for someone who is never harmed while there is another choice."""
BELOVED: Final = -1.0
"""And for one whose death would be the seat's own."""


class Clue(NamedTuple):
    """A wolf is among these seats, or none of them is one."""

    seats: Sequence[Seat]
    has_wolf: bool
