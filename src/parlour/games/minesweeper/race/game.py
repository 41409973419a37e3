"""The rules of the race, and the solver as its bot."""

from functools import cache
from itertools import compress
from math import inf
from random import Random
from typing import Annotated, Final

from parlour.games.minesweeper.rules import PRESETS, Board, Cell, Grid, Preset
from parlour.games.minesweeper.rules.digging import dig
from parlour.games.minesweeper.solver.no_guess import no_guess_layout
from parlour.games.minesweeper.solver.position import Position
from parlour.kit import Choice, Context, Game, Meta, Outcome, Picks, Prompt, Seat, Struct, replace

COUNTDOWN_MS: Final = 3000
_MOST_AT_ONCE: Final = 8  # a chord
_NEWS_EVERY_MS: Final = 500  # or each shovel would redraw twenty pages

# A cell's sign in a view is at its value. No field has marks: they stay on their player's device.
_SIGNS: Final = b"012345678#??*"
_TO_SIGNS: Final = bytes.maketrans(bytes(range(len(_SIGNS))), _SIGNS)
_FROM_SIGNS: Final = bytes.maketrans(_SIGNS, bytes(range(len(_SIGNS))))
_IS_COVERED: Final = bytes(value == Cell.UNKNOWN for value in range(256))


class Options(Struct, frozen=True):
    preset: Annotated[Preset, Meta(title="Level")] = "beginner"
    penalty: Annotated[int, Meta(ge=1, le=60, title="Seconds that a mine costs")] = 10
    solver_speed: Annotated[
        float,
        Meta(
            ge=0.1,
            le=_MOST_AT_ONCE,
            title="Shovels a second for each bot",
            description="A bot is the solver, and never hits a mine. Try 0.5 for a gentle one, and 3 for a hard one.",
        ),
    ] = 1.0


class Racer(Struct, frozen=True):
    field: bytes
    waits_until: int | None
    """For the start, or after a mine."""
    progress: int = 0
    """As the others were last told it."""


class State(Struct, frozen=True):
    options: Options
    mines: bytes
    to_clear: int
    """The free cells that the opening left covered."""
    racers: dict[Seat, Racer]
    dealt_at: int
    started_at: int | None = None
    news_at: int = 0
    winner: Seat | None = None

    @property
    def board(self) -> Board:
        return Board(*PRESETS[self.options.preset])


class Standing(Struct, frozen=True):
    name: Seat
    progress: Annotated[int, Meta(description="In percent, of the free cells that the opening left covered.")]
    mines_hit: int
    is_waiting: bool


class View(Struct, frozen=True, kw_only=True):
    """`rows[y][x]` is a number, `#` for a covered cell or `*` for a mine that you hit. Only a seat has `rows`."""

    width: int
    length: int
    mines: int
    dealt_at: int
    has_started: bool
    rows: list[str] | None
    wait_after_timer_ms: Annotated[int, Meta(description="While you wait: how long after the timer's end.")] | None
    standings: list[Standing]
    solver_speed: float
    winning_ms: int | None
    mine_spots: Annotated[list[str], Meta(description="Once the race is won.")] | None


class Race(Game[State]):
    """Everyone gets the same board, which needs no guess. A mine costs time, and the first to clear it wins.

    Shovel every cell that has no mine. A number says how many of the eight cells around it have one, `#` is a covered
    cell, and `*` a mine that you hit. A cell is named `x,y`, from `0,0` at the top left.
    """

    name = "minesweeper-race"
    title = "Minesweeper race"
    min_seats, max_seats = 2, 20
    state_type = State
    options_type = Options
    template = "view.html"
    stylesheet = "view.css"

    def setup(self, options: Options, context: Context) -> State:
        board, to_clear = Board(*PRESETS[options.preset], first_shovel="opening"), 0
        while not to_clear:  # an opening can clear a small board
            first = context.random.randrange(board.grid.size)
            mines = no_guess_layout(board, first, context.random, seconds=inf)
            field = bytearray([Cell.UNKNOWN]) * board.grid.size
            dig(board.grid, mines, field, [first])
            to_clear = field.count(Cell.UNKNOWN) - board.mines
        racers = dict.fromkeys(context.seats, Racer(bytes(field), context.now + COUNTDOWN_MS))
        return _with_timer(State(options, mines, to_clear, racers, context.now), context)

    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        racer = state.racers[seat]
        if racer.waits_until is not None:
            return None
        covered = list(compress(_spot_names(state.board.grid), racer.field.translate(_IS_COVERED)))
        return Prompt("shovel", [Choice("cells", covered, min=0, max=min(_MOST_AT_ONCE, len(covered)))])

    def apply(self, state: State, seat: Seat, picks: Picks, context: Context) -> State:
        grid, racer = state.board.grid, state.racers[seat]
        field = bytearray(racer.field)
        dug = dig(grid, state.mines, field, map(_spot_names(grid).index, picks["cells"]))
        has_hit = bool(dug) and field[dug[-1]] == Cell.BOMB
        waits_until = context.now + 1000 * state.options.penalty if has_hit else None
        racer = replace(racer, field=bytes(field), waits_until=waits_until)
        state = replace(state, racers={**state.racers, seat: racer})
        if _progress(state, racer) == 100:
            return replace(_with_news(state, context), winner=seat)
        if has_hit:
            return _with_timer(_with_news(state, context), context)
        return _with_news(state, context) if context.now - state.news_at >= _NEWS_EVERY_MS else state

    def time_up(self, state: State, context: Context) -> State:
        """The shortest wait is over, even if the host has cut it short."""
        due = max(_first_wait_ends(state) or 0, context.now)
        racers = {
            seat: replace(racer, waits_until=None) if (racer.waits_until or 0) <= due else racer
            for seat, racer in state.racers.items()
        }
        started_at = context.now if state.started_at is None else state.started_at
        return _with_timer(replace(state, racers=racers, started_at=started_at), context)

    def view(self, state: State, seat: Seat | None) -> View:
        board, started_at = state.board, state.started_at
        own = None if seat is None else state.racers[seat]
        signs = own.field.translate(_TO_SIGNS).decode() if own and started_at is not None else None
        standings = [
            Standing(
                name,
                _progress(state, racer) if name == seat else racer.progress,
                racer.field.count(Cell.BOMB),
                racer.waits_until is not None,
            )
            for name, racer in state.racers.items()
        ]
        return View(
            width=board.width,
            length=board.length,
            mines=board.mines,
            dealt_at=state.dealt_at,
            has_started=started_at is not None,
            rows=[signs[y :: board.length] for y in range(board.length)] if signs else None,
            wait_after_timer_ms=own.waits_until - (_first_wait_ends(state) or 0) if own and own.waits_until else None,
            standings=sorted(standings, key=lambda one: -one.progress),
            solver_speed=state.options.solver_speed,
            winning_ms=state.news_at - (started_at or 0) if state.winner else None,
            mine_spots=list(compress(_spot_names(board.grid), state.mines)) if state.winner else None,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.winner is None:
            return None
        return Outcome([state.winner], {seat: racer.progress for seat, racer in state.racers.items()})

    def bot(self, view: View, prompt: Prompt, random: Random) -> Picks:
        """It is asked once a second, so its speed is how many cells it takes. The board leaves it no guess to make."""
        count = int(view.solver_speed + random.random())
        if not (count and view.rows):
            return {}
        grid = Grid(view.width, view.length)
        field = "".join(map("".join, zip(*view.rows, strict=True))).encode().translate(_FROM_SIGNS)
        position = Position.seen_in(grid, view.mines, field)
        position.deduce()
        safe = random.sample(sorted(position.safe), min(count, len(position.safe)))
        return {"cells": [_spot_names(grid)[cell] for cell in safe]}


@cache
def _spot_names(grid: Grid) -> list[str]:
    return [f"{x},{y}" for x, y in grid.spots(range(grid.size))]


def _progress(state: State, racer: Racer) -> int:
    left = racer.field.count(Cell.UNKNOWN) + racer.field.count(Cell.BOMB) - PRESETS[state.options.preset][2]
    return 100 * (state.to_clear - left) // state.to_clear


def _with_news(state: State, context: Context) -> State:
    racers = {seat: replace(racer, progress=_progress(state, racer)) for seat, racer in state.racers.items()}
    return replace(state, racers=racers, news_at=context.now)


def _first_wait_ends(state: State) -> int | None:
    return min((racer.waits_until for racer in state.racers.values() if racer.waits_until is not None), default=None)


def _with_timer(state: State, context: Context) -> State:
    """A game has one timer, so it runs to the end of the shortest wait."""
    if (ends_at := _first_wait_ends(state)) is not None:
        context.start_timer((ends_at - context.now) / 1000)
    return state
