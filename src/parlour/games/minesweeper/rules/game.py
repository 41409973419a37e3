"""How a move changes a game."""

from typing import Final

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Game, Instant, Refusal, Step, Viewer
from parlour.games.minesweeper.rules.board import Board, check_board, lay_mines, mine_map
from parlour.games.minesweeper.rules.digging import count_bbbv, dig
from parlour.games.minesweeper.rules.grid import Cell, is_number
from parlour.games.minesweeper.rules.moves import Chord, Mark, Move, Pause, Reason, Resume, Shovel, SpotMove
from parlour.games.minesweeper.rules.state import Break, Changed, State, Status
from parlour.games.minesweeper.rules.view import View, view_of

PLAYER: Final[Viewer] = "player"


class Minesweeper(Game[Board, State, Move, Changed, View]):
    name = "minesweeper"
    format = 1
    state_type = State
    fact_type = Changed

    def setup(self, config: Board, now: Instant, chance: Chance) -> Step[State, Changed]:
        check_board(config)
        grid = config.grid
        mines = None if config.layout is None else mine_map(grid, [grid.at(x, y) for x, y in config.layout])
        field = bytes([Cell.UNKNOWN]) * grid.size
        # The state has the layout as `mines`; the empty one that is left says that it was given.
        board = config if mines is None else replace(config, layout=())
        return Step(State(board, field, created_at=now, updated_at=now, mines=mines))

    def apply(self, state: State, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[State, Changed]:
        if state.ending is not None:
            raise Refusal(Reason.GAME_OVER, "game over")
        if isinstance(move, Resume):
            if not state.is_paused:
                raise Refusal(Reason.NOT_PAUSED, "game not paused")
            *earlier, last = state.pauses
            return Step(replace(state, pauses=(*earlier, Break(last.start, now)), updated_at=now))
        if state.is_paused:
            raise Refusal(Reason.PAUSED, "game paused")
        if isinstance(move, Pause):
            return Step(replace(state, pauses=(*state.pauses, Break(now)), updated_at=now))
        return _click(state, move, now, chance)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state)

    def status(self, state: State) -> Status:
        return state.status


MINESWEEPER: Final = Minesweeper()


def _click(state: State, move: SpotMove, now: Instant, chance: Chance) -> Step[State, Changed]:
    grid = state.board.grid
    cell = _target(state, move)
    field, mines = bytearray(state.field), state.mines
    if isinstance(move, Shovel):
        mines = mines or lay_mines(state.board, cell, chance.stream("mines"))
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
    events = (Event(EVERYONE, Changed(tuple(changed), bytes(map(field.__getitem__, changed)))),) if changed else ()
    return Step(_judge(after), events)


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


def _judge(state: State) -> State:
    if state.mines is None:
        return state
    killed = Cell.BOMB in state.field
    covered = sum(map(state.field.count, (Cell.UNKNOWN, Cell.BOMB_MARK, Cell.QUESTION_MARK)))
    if not killed and covered > state.board.mines:
        return state
    return replace(state, ending="killed" if killed else "won", bbbv=count_bbbv(state.board.grid, state.mines))
