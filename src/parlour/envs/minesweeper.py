"""Minesweeper behind Gymnasium's interface."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour.core import Refusal
from parlour.core.local import BaseLocalMatch
from parlour.games.minesweeper.offline import Minesweeper, rows_of
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, Board, Cell, Shovel
from parlour.kit.at_table import options_for, table_game_of

Field = NDArray[np.int8]


class MinesweeperEnv(gymnasium.Env[Field, np.int64]):
    """It shows the rows of the field, in which 9 is a covered cell. The action `y * width + x` shovels one.

    A win gives 1 and a mine -1. The first shovel is safe, and one on an open cell changes nothing.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = render_mode
        self._board: Board = options_for(table_game_of(Minesweeper), options).board()  # type: ignore[attr-defined]
        try:
            self._match = BaseLocalMatch(MINESWEEPER, self._board, 0)
        except Refusal as refusal:
            raise ValueError(refusal.cause) from None
        self.observation_space = spaces.Box(0, int(Cell.UNKNOWN), (self._board.length, self._board.width), np.int8)
        self.action_space = spaces.Discrete(self._board.grid.size)
        self._steps = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Field, dict[str, Any]]:
        super().reset(seed=seed)
        self._match, self._steps = BaseLocalMatch(MINESWEEPER, self._board, self.np_random.bytes(16).hex()), 0
        return self._field(), {"action_mask": self.action_masks().astype(np.int8)}

    def step(self, action: np.int64) -> tuple[Field, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(int(action)):
            raise ValueError(f"the action must be from 0 to {self._board.grid.size - 1}, not {action}")
        y, x = divmod(int(action), self._board.width)
        is_legal = self._match.state.ending is None and bool(self.action_masks()[action])
        if is_legal:
            self._match.apply(PLAYER, Shovel(x, y))
        self._steps += 1
        ending = self._match.state.ending
        reward = 0.0 if not (is_legal and ending) else 1.0 if ending == "won" else -1.0
        info = {"action_mask": self.action_masks().astype(np.int8), "is_illegal": not is_legal}
        # No game needs more steps than it has cells, so only a policy that ignores the mask is cut off.
        return self._field(), reward, ending is not None, ending is None and self._steps >= self._board.grid.size, info

    def action_masks(self) -> NDArray[np.bool_]:
        is_covered: NDArray[np.bool_] = self._field().ravel() == Cell.UNKNOWN
        return is_covered

    def render(self) -> Any:
        return "\n".join(rows_of(self._board.grid, self._match.state.field)) if self.render_mode else None

    def _field(self) -> Field:
        columns = np.frombuffer(self._match.state.field, np.int8).reshape(self._board.grid)
        return np.ascontiguousarray(np.minimum(columns.T, np.int8(Cell.UNKNOWN)))
