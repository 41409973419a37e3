"""The rules of Minesweeper."""

from parlour.games.minesweeper.rules.board import PRESETS, Board, FirstShovel, Preset
from parlour.games.minesweeper.rules.game import MINESWEEPER, PLAYER
from parlour.games.minesweeper.rules.grid import Cell, Grid, Spot
from parlour.games.minesweeper.rules.moves import Chord, Mark, Move, Pause, Reason, Resume, Shovel, Unmark
from parlour.games.minesweeper.rules.state import Changed, State, Status
from parlour.games.minesweeper.rules.view import View

__all__ = [
    "MINESWEEPER",
    "PLAYER",
    "PRESETS",
    "Board",
    "Cell",
    "Changed",
    "Chord",
    "FirstShovel",
    "Grid",
    "Mark",
    "Move",
    "Pause",
    "Preset",
    "Reason",
    "Resume",
    "Shovel",
    "Spot",
    "State",
    "Status",
    "Unmark",
    "View",
]
