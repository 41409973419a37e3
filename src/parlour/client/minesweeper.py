"""Minesweeper. Whoever knows a game's id can play it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from parlour.client._http import Client, Connection, given, segment

__all__ = ["CellChange", "Game", "Hint", "MinesweeperClient", "MoveResult", "PastMove", "Proof", "Spot", "Verdict"]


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
    no_guess: bool = False


class CellChange(Struct, frozen=True):
    coordinates: Spot
    cell: str


class MoveResult(Struct, frozen=True):
    game: Game = field(name="minesweeper")
    cell_changes: tuple[CellChange, ...]


class PastMove(Struct, frozen=True):
    """`spot` is None for a pause and a resume. `status` and `elapsed_ms` are as the move left them."""

    move: Literal["shovel", "chord", "mark", "unmark", "pause", "resume"]
    spot: Spot | None
    status: Literal["new", "playing", "paused", "killed", "won"]
    elapsed_ms: int
    cell_changes: tuple[CellChange, ...]


class Proof(Struct, frozen=True):
    """These numbers prove that the cell is safe. With `needs_mine_count`, it takes them all and the count of mines."""

    cell: Spot
    numbers: tuple[Spot, ...]
    needs_mine_count: bool


class Hint(Struct, frozen=True):
    """`probabilities[x][y]` is the chance of a mine, or None where shovelled. Unless `exact`, they are estimates."""

    safe: tuple[Spot, ...]
    mines: tuple[Spot, ...]
    best: Spot
    probabilities: list[list[float | None]]
    exact: bool
    reason: Proof | None = None


class Verdict(Struct, frozen=True):
    """On the position before the move that lost. It was `forced` if no cell was sure to be safe."""

    spot: Spot
    chance_of_mine: float
    forced: bool
    safe: tuple[Spot, ...]
    best: Spot
    best_chance_of_mine: float
    exact: bool
    reason: Proof | None = None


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
        no_guess: bool | None = None,
        seed: int | str | None = None,
    ) -> Game:
        board = given(preset=preset, width=width, length=length, mines=mines, first_shovel=first_shovel, layout=layout)
        return await self._connection.ask(Game, "POST", "/", board | given(no_guess=no_guess, seed=seed))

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

    async def hint(self, game_id: str) -> Hint:
        """The game is then unranked."""
        return await self._connection.get(Hint, f"/{segment(game_id)}/hint")

    async def verdict(self, game_id: str) -> Verdict:
        """For a game that was lost."""
        return await self._connection.get(Verdict, f"/{segment(game_id)}/verdict")

    async def replay(self, game_id: str) -> list[PastMove]:
        """For a game that has ended."""
        return await self._connection.get(list[PastMove], f"/{segment(game_id)}/replay")

    async def _move(self, method: str, game_id: str, x: int, y: int, verb: str) -> MoveResult:
        path = f"/{segment(game_id)}/minefield/{x}/{y}/{verb}"
        return await self._connection.ask(MoveResult, method, path)
