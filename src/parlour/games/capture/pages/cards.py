"""A ground as the pages list it."""

from collections.abc import Mapping
from typing import Self

from msgspec import structs

from parlour.games.capture.api.answers import Score, awaited_names
from parlour.games.capture.rules import Ground, Status, TeamId, scoreboard
from parlour.referee import Match, current_time


class Card(Score, frozen=True, kw_only=True):
    is_open: bool
    waiting_for: list[str]
    millis_left: int | None
    """Until those who are awaited forfeit."""

    @classmethod
    def of_match(cls, match: Match[Ground], names: Mapping[TeamId, str]) -> Self:
        board = scoreboard(match.state)
        return cls(
            **structs.asdict(Score.of(board, names)),
            is_open=board.status is Status.OPEN,
            waiting_for=awaited_names(board, names),
            millis_left=None if board.check_in_ends_at is None else max(board.check_in_ends_at - current_time(), 0),
        )
