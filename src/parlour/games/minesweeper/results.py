"""An account's games. Each that ends leaves a result, which stays when the game itself expires."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import Connection, case, exists, func, insert, select

from parlour.core import Instant
from parlour.games.minesweeper.records import results
from parlour.games.minesweeper.rules import MINESWEEPER, Moved, State, Status
from parlour.games.minesweeper.rules.daily import day_of
from parlour.games.minesweeper.scores import enter_score
from parlour.referee import Match, Transaction
from parlour.referee.match import load_matches
from parlour.storage.tables import matches


class Result(NamedTuple):
    match_id: str | None
    """None once the game has expired."""
    board: str | None
    day: int | None
    width: int
    length: int
    mines: int
    status: Status
    is_ranked: bool
    elapsed_ms: int
    bbbv_cleared: int
    clicks: int
    played_at: Instant


class Totals(NamedTuple):
    board: str
    played: int
    won: int
    best_ms: int | None
    """Of the ranked wins."""


_IS_WON: Final = results.c.status == "won"
_RESULTS: Final = select(
    case((exists().where(matches.c.id == results.c.match_id), results.c.match_id)),
    *(results.c[name] for name in Result._fields[1:]),
).order_by(results.c.played_at.desc(), results.c.match_id)


def result_of(match: Match[State]) -> Result:
    """So far, if it goes on."""
    state, board = match.state, match.state.board
    return Result(
        match_id=match.id,
        board=state.board_name,
        day=state.day,
        width=board.width,
        length=board.length,
        mines=board.mines,
        status=state.status,
        is_ranked=state.is_ranked,
        elapsed_ms=state.played_ms,
        bbbv_cleared=state.bbbv_cleared,
        clicks=state.clicks,
        played_at=state.updated_at,
    )


def keep_result(transaction: Transaction, match: Match[State], _facts: Sequence[Moved]) -> None:
    """In the commit of the last move, so that nothing the player does next can lose a win."""
    if match.owner is None or match.state.ending is None:
        return
    transaction.execute(insert(results).values(player=match.owner, **result_of(match)._asdict()))
    if match.state.ending == "won" and match.state.is_ranked:
        enter_score(transaction, match)


def unfinished(connection: Connection, player: str, most: int) -> list[Result]:
    """The newest first. A game that has had no move is none."""
    begun = (matches.c.owner == player, matches.c.status.in_(("playing", "paused")))
    return list(map(result_of, load_matches(connection, MINESWEEPER, *begun, newest=most)))


def finished(connection: Connection, player: str, most: int, *, skip: int = 0, board: str = "") -> list[Result]:
    """The newest first."""
    query = _RESULTS.where(results.c.player == player, *([results.c.board == board] if board else []))
    return list(map(Result._make, connection.execute(query.limit(most).offset(skip))))


def totals(connection: Connection, player: str) -> list[Totals]:
    """For each board that has a leaderboard, the one that was played last first."""
    best = func.min(case((_IS_WON & results.c.is_ranked, results.c.elapsed_ms)))
    query = (
        select(results.c.board, func.count(), func.count(case((_IS_WON, 1))), best)
        .where(results.c.player == player, results.c.board.is_not(None))
        .group_by(results.c.board)
        .order_by(func.max(results.c.played_at).desc())
    )
    return list(map(Totals._make, connection.execute(query)))


def days_cleared(connection: Connection, player: str) -> set[int]:
    """The days whose board this player cleared before midnight, at any attempt."""
    wins = select(results.c.day, results.c.played_at).where(
        results.c.player == player, results.c.day.is_not(None), _IS_WON
    )
    return {day for day, won_at in connection.execute(wins) if day_of(won_at) <= day}
