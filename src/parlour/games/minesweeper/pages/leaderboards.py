"""The best times: on the daily board, today or earlier, and on each preset."""

from datetime import timedelta
from functools import partial

from babel.dates import format_date
from babel.numbers import format_decimal

from parlour.games.minesweeper.api.ranking import DayQuery, leaderboard, named_board
from parlour.games.minesweeper.pages.base import locale_of, pages
from parlour.games.minesweeper.rules.daily import date_of, day_of, day_on
from parlour.referee import current_time
from parlour.web import Call, Response

_DAY = timedelta(days=1)


class _Choice(DayQuery, frozen=True):
    board: str = "daily"


@pages.route("/leaderboards")
async def leaderboards(call: Call) -> Response:
    choice, today = call.query(_Choice), date_of(day_of(current_time()))
    board, day = named_board(choice.board), min(max(choice.day or today, date_of(0)), today)
    locale = locale_of(call)
    return pages.render(
        call.request,
        "leaderboards/leaderboards.html",
        board=board,
        leaders=(await leaderboard(call, board, day_on(day) if board == "daily" else None)).leaders,
        day=day,
        today=today,
        day_in_words=format_date(day, "long", locale),
        day_before=day - _DAY,
        day_after=day + _DAY,
        number=partial(format_decimal, locale=locale),
    )
