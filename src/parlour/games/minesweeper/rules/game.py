"""How a move changes a game."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer, phrase
from parlour.games.minesweeper.rules.board import Board, check_board, lay_mines, mine_map
from parlour.games.minesweeper.rules.daily import DAILY_BOARD, DailyGame
from parlour.games.minesweeper.rules.digging import count_bbbv, dig
from parlour.games.minesweeper.rules.grid import Cell, is_number
from parlour.games.minesweeper.rules.moves import (
    Chord,
    Mark,
    Move,
    Reason,
    Resume,
    Shovel,
    SpotMove,
    TakeHint,
    Unmark,
)
from parlour.games.minesweeper.rules.state import Break, Moved, MoveName, State, Status
from parlour.games.minesweeper.rules.view import View, view_at

PLAYER: Final[Viewer] = "player"

# Every answer lists the pauses, and a replay every click. The largest board has a quarter as many cells as this.
MOST_PAUSES: Final = 1_000
MOST_CLICKS: Final = 250_000

_NAMES: Final[dict[type, MoveName]] = {Shovel: "shovel", Chord: "chord", Mark: "mark", Unmark: "unmark"}


class Minesweeper(MatchRules[Board | DailyGame, State, Move, Moved, View]):
    name = "minesweeper"
    format = 1
    state_type = State
    fact_type = Moved

    def setup(self, config: Board | DailyGame, now: Instant, chance: Chance) -> Step[State, Moved]:
        if isinstance(config, DailyGame):
            covered = self.setup(DAILY_BOARD, now, chance).state
            daily = replace(covered, day=config.day, is_assisted=not config.is_first_attempt)
            return _click(daily, Shovel(*DAILY_BOARD.grid.spot(config.opening), config.layout), now, chance)
        check_board(config)
        grid = config.grid
        mines = None if config.layout is None else mine_map(grid, [grid.at(x, y) for x, y in config.layout])
        field = bytes([Cell.UNKNOWN]) * grid.size
        # The state has the layout as `mines`; the empty one that is left says that it was given.
        board = config if mines is None else replace(config, layout=())
        return Step(State(board, field, created_at=now, updated_at=now, mines=mines))

    def apply(self, state: State, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[State, Moved]:
        state = state.as_of(now)
        if isinstance(move, Resume) and state.ending is None:
            if not state.is_paused:
                raise Refusal(Reason.NOT_PAUSED, "game not paused")
            *earlier, last = state.pauses
            return _told(replace(state, pauses=(*earlier, Break(last.start, now)), updated_at=now), "resume")
        check_playable(state)
        if isinstance(move, SpotMove):
            return _click(state, move, now, chance)
        if isinstance(move, TakeHint):
            check_unsealed(state, now)
            return Step(state if state.is_assisted else replace(state, is_assisted=True))
        if len(state.pauses) >= MOST_PAUSES:
            raise Refusal(Reason.TOO_MANY, phrase("a game can be paused at most {most:,} times", most=MOST_PAUSES))
        return _told(replace(state, pauses=(*state.pauses, Break(now)), updated_at=now), "pause")

    def view(self, state: State, viewer: Viewer) -> View:
        return view_at(state, None)

    def status(self, state: State) -> Status:
        return state.status


MINESWEEPER: Final = Minesweeper()


def check_playable(state: State) -> None:
    if state.ending is not None:
        raise Refusal(Reason.GAME_OVER, "game over")
    if state.is_paused:
        raise Refusal(Reason.PAUSED, "game paused")


def check_ended(state: State) -> None:
    if state.ending is None:
        raise Refusal(Reason.NOT_OVER, "game not over")


def check_unsealed(state: State, now: Instant) -> None:
    if state.is_sealed(now):
        raise Refusal(Reason.SEALED, "daily game sealed until midnight UTC")


def before_the_mine(state: State) -> tuple[bytes, int]:
    """The field as it was before the move that lost the game, and the mine that it hit."""
    if state.ending != "killed":
        raise Refusal(Reason.NOT_OVER, "game not lost")
    field = bytearray(state.field)
    for cell in state.last_dug:
        field[cell] = Cell.UNKNOWN
    return bytes(field), state.last_dug[-1]


def _click(state: State, move: SpotMove, now: Instant, chance: Chance) -> Step[State, Moved]:
    grid = state.board.grid
    cell = _target(state, move)
    if state.clicks >= MOST_CLICKS and not isinstance(move, Shovel):
        raise Refusal(Reason.TOO_MANY, phrase("after {most:,} clicks a game takes only shovels", most=MOST_CLICKS))
    field, mines = bytearray(state.field), state.mines
    if isinstance(move, Shovel):
        if state.board.no_guess and not (mines or move.layout):
            raise Refusal(Reason.NEEDS_LAYOUT, "the board is not laid yet")
        mines = (
            mines or move.layout or lay_mines(state.board, cell, state.board.seeded_luck() or chance.stream("mines"))
        )
        changed = dig(grid, mines, field, [cell])
    elif isinstance(move, Chord):
        around = grid.around(cell)
        is_satisfied = is_number(field[cell]) and field[cell] == [field[near] for near in around].count(Cell.BOMB_MARK)
        changed = dig(grid, mines, field, around) if mines and is_satisfied else []
    else:
        field[cell] = _mark_of(move)
        # A mark is reported even where it was there already; an unmark only if it took one away.
        changed = [cell] if isinstance(move, Mark) or field[cell] != state.field[cell] else []

    starts = state.started_at is None and not isinstance(move, Chord)
    after = replace(
        state,
        field=bytes(field),
        mines=mines,
        clicks=state.clicks + 1,
        started_at=now if starts else state.started_at,
        updated_at=now,
    )
    return _told(_judge(after, changed), _NAMES[type(move)], cell, changed)


def _told(state: State, name: MoveName, cell: int | None = None, changed: Sequence[int] = ()) -> Step[State, Moved]:
    shown = bytes(map(state.field.__getitem__, changed))
    return Step(state, (Event(EVERYONE, Moved(name, state.status, state.played_ms, cell, tuple(changed), shown)),))


def _target(state: State, move: SpotMove) -> int:
    grid = state.board.grid
    if not grid.holds(move.x, move.y):
        raise Refusal(Reason.OUT_OF_BOUNDS, "spot out of bounds")
    cell = grid.at(move.x, move.y)
    if is_number(state.field[cell]) and not isinstance(move, Chord):
        raise Refusal(Reason.ALREADY_SHOVELLED, "spot already shovelled")
    if isinstance(move, Shovel) and state.field[cell] != Cell.UNKNOWN:
        raise Refusal(Reason.MARKED, "can't shovel a marked spot")
    return cell


def _mark_of(move: SpotMove) -> Cell:
    if isinstance(move, Mark):
        return Cell.QUESTION_MARK if move.question else Cell.BOMB_MARK
    return Cell.UNKNOWN


def _judge(state: State, changed: Sequence[int]) -> State:
    if state.mines is None:
        return state
    killed = Cell.BOMB in state.field
    covered = sum(map(state.field.count, (Cell.UNKNOWN, Cell.BOMB_MARK, Cell.QUESTION_MARK)))
    if not killed and covered > state.board.mines:
        return state
    bbbv = count_bbbv(state.board.grid, state.mines)
    if not killed:
        return replace(state, ending="won", bbbv=bbbv, bbbv_cleared=bbbv)
    cleared = count_bbbv(state.board.grid, state.mines, state.field)
    return replace(state, ending="killed", bbbv=bbbv, bbbv_cleared=cleared, last_dug=tuple(changed))
