"""The rules of Minesweeper."""

from parlour.games.minesweeper.rules.board import PRESETS, Board, FirstShovel, Preset
from parlour.games.minesweeper.rules.game import MINESWEEPER, PLAYER, before_the_mine
from parlour.games.minesweeper.rules.grid import Cell, Grid, Spot
from parlour.games.minesweeper.rules.moves import Chord, Mark, Move, Pause, Reason, Resume, Shovel, TakeHint, Unmark
from parlour.games.minesweeper.rules.state import Moved, MoveName, State, Status
from parlour.games.minesweeper.rules.view import View, view_at

__all__ = [
    "MINESWEEPER",
    "PLAYER",
    "PRESETS",
    "Board",
    "Cell",
    "Chord",
    "FirstShovel",
    "Grid",
    "Mark",
    "Move",
    "MoveName",
    "Moved",
    "Pause",
    "Preset",
    "Reason",
    "Resume",
    "Shovel",
    "Spot",
    "State",
    "Status",
    "TakeHint",
    "Unmark",
    "View",
    "before_the_mine",
    "view_at",
]
