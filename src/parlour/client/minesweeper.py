"""Minesweeper. Whoever knows a game's id can play it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from parlour.client._http import Client, Connection, given, segment

__all__ = ["CellChange", "Game", "MinesweeperClient", "MoveResult", "Spot"]


class Spot(Struct, frozen=True):
    x: int
    y: int


class Game(Struct, frozen=True):
    """`field[x][y]` is a cell. `mine_spots`, `bbbv` and `clicks` are there once the game has ended."""

    id: str
    status: Literal["new", "playing", "paused", "killed", "won"]
    width: int
    length: int
    mines: int
    mines_left: int
    field: list[list[str]]
    ranked: bool
    elapsed_ms: int
    creation_date_time: datetime
    updated_date_time: datetime
    mine_spots: tuple[Spot, ...] = ()
    bbbv: int | None = None
    clicks: int | None = None


class CellChange(Struct, frozen=True):
    coordinates: Spot
    cell: str


class MoveResult(Struct, frozen=True):
    game: Game = field(name="minesweeper")
    cell_changes: tuple[CellChange, ...]


class MinesweeperClient(Client):
    def __init__(self, url: str, *, patience: float = 60) -> None:
        self._connection = Connection(url, "/minesweepers", None, patience)

    async def new_game(
        self,
        preset: Literal["beginner", "intermediate", "expert"] | None = None,
        *,
        width: int | None = None,
        length: int | None = None,
        mines: int | None = None,
        first_shovel: Literal["safe", "opening"] | None = None,
        layout: Sequence[tuple[int, int]] | None = None,
    ) -> Game:
        board = given(preset=preset, width=width, length=length, mines=mines, first_shovel=first_shovel, layout=layout)
        return await self._connection.ask(Game, "POST", "/", board)

    async def game(self, game_id: str) -> Game:
        return await self._connection.get(Game, f"/{segment(game_id)}")

    async def shovel(self, game_id: str, x: int, y: int) -> MoveResult:
        return await self._move("POST", game_id, x, y, "shovel")

    async def chord(self, game_id: str, x: int, y: int) -> MoveResult:
        return await self._move("POST", game_id, x, y, "chord")

    async def mark(self, game_id: str, x: int, y: int, *, question: bool = False) -> MoveResult:
        return await self._move("POST", game_id, x, y, "mark?question" if question else "mark")

    async def unmark(self, game_id: str, x: int, y: int) -> MoveResult:
        return await self._move("DELETE", game_id, x, y, "mark")

    async def pause(self, game_id: str) -> Game:
        return await self._connection.ask(Game, "POST", f"/{segment(game_id)}/pause")

    async def resume(self, game_id: str) -> Game:
        return await self._connection.ask(Game, "POST", f"/{segment(game_id)}/resume")

    async def _move(self, method: str, game_id: str, x: int, y: int, verb: str) -> MoveResult:
        path = f"/{segment(game_id)}/minefield/{x}/{y}/{verb}"
        return await self._connection.ask(MoveResult, method, path)
