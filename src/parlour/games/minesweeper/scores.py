"""Leaderboards, as they are stored."""

from typing import Final, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from parlour.core import Instant
from parlour.games.minesweeper.records import scores
from parlour.games.minesweeper.rules import State
from parlour.games.minesweeper.rules.daily import date_of, end_of
from parlour.referee import Match, Transaction

LEADERS: Final = 50


class Score(NamedTuple):
    player: str | None
    nickname: str
    """Empty until its player gives one."""
    elapsed_ms: int
    bbbv: int
    clicks: int
    won_at: Instant

    @property
    def holder(self) -> tuple[str | None, str]:
        """Two accounts may use one nickname, and two people may share one account."""
        return self.player, self.nickname.casefold()


_SCORES: Final = select(*(scores.c[name] for name in Score._fields))


def enter_score(transaction: Transaction, match: Match[State], nickname: str | None = None) -> None:
    """For a ranked win, which has one score. With no nickname, it gets the one that its player used last."""
    state = match.state
    assert state.board_name is not None
    assert state.bbbv is not None
    own = scores.c.player == match.owner
    if nickname is None:
        last = select(scores.c.nickname).where(own).order_by(scores.c.won_at.desc()).limit(1)
        nickname = transaction.query(last).scalar() or ""
    elif match.owner:
        transaction.execute(update(scores).where(own, scores.c.nickname == "").values(nickname=nickname))
    score = Score(match.owner, nickname, state.played_ms, state.bbbv, state.clicks, state.updated_at)
    transaction.execute(delete(scores).where(scores.c.match_id == match.id))
    board = _stored_name(state.board_name, state.day)
    transaction.execute(insert(scores).values(match_id=match.id, board=board, **score._asdict()))


def score_of(connection: Connection, match_id: str) -> Score | None:
    row = connection.execute(_SCORES.where(scores.c.match_id == match_id)).first()
    return None if row is None else Score(*row)


def leaders(connection: Connection, board: str, day: int | None) -> list[Score]:
    """Each holder's best time, the fastest first."""
    query = _SCORES.where(scores.c.board == _stored_name(board, day))
    if day is not None:  # release 0.1.0 took wins from after midnight
        query = query.where(scores.c.won_at < end_of(day))
    best: dict[object, Score] = {}
    with connection.execute(query.order_by(scores.c.elapsed_ms, scores.c.won_at).limit(100 * LEADERS)) as rows:
        for score in map(Score._make, rows):
            best.setdefault(score.holder, score)
            if len(best) == LEADERS:
                break
    return list(best.values())


def _stored_name(board: str, day: int | None) -> str:
    return board if day is None else f"{board} {date_of(day)}"
