"""The page of an account's games."""

from functools import partial
from typing import Any, Final

from babel.numbers import format_decimal
from sqlalchemy import Connection

from parlour.accounts import ACCOUNT
from parlour.core import iso_time
from parlour.games.minesweeper import results
from parlour.games.minesweeper.api.own_games import PageQuery, own_games, statistics
from parlour.games.minesweeper.api.ranking import BOARDS
from parlour.games.minesweeper.pages.base import locale_of, pages
from parlour.games.minesweeper.pages.charts import WINDOW, charts_of
from parlour.web import Call, Response

_MOST_CHARTED: Final = 300


class _Choice(PageQuery, frozen=True):
    board: str = ""


@pages.route("/games")
async def show_games(call: Call) -> Response:
    return pages.render(call.request, "games/page.html")


@pages.route("/games/parts")
async def games_parts(call: Call) -> Response:
    player, choice = await ACCOUNT.identify(call), call.query(_Choice)

    def read(connection: Connection) -> dict[str, Any]:
        figures = statistics(connection, player.id)
        played = {one.board: one for one in figures.boards}
        chosen = played.get(choice.board) or next(iter(figures.boards), None)
        charted = results.finished(connection, player.id, _MOST_CHARTED, board=chosen.board) if chosen else []
        return {
            "games": own_games(connection, player.id, choice.page),
            "figures": figures,
            "boards": [name for name in BOARDS if name in played],
            "chosen": chosen,
            "charts": charts_of(charted[::-1]),
        }

    return pages.render(
        call.request,
        "games/parts.html",
        **await call.referee.read(read),
        page=choice.page,
        window=WINDOW,
        iso_time=iso_time,
        number=partial(format_decimal, locale=locale_of(call)),
    )
