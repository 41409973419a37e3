"""An account's games, and its figures."""

from datetime import date
from functools import partial
from typing import Annotated, Final

from msgspec import UNSET, Meta, Struct, UnsetType
from sqlalchemy import Connection

from parlour.core import iso_time
from parlour.games.minesweeper import results
from parlour.games.minesweeper.api.answers import Time
from parlour.games.minesweeper.api.base import PLAYER_TOKEN, api, player_in
from parlour.games.minesweeper.rules import Status
from parlour.games.minesweeper.rules.daily import date_of, day_of, streaks
from parlour.referee import current_time
from parlour.web import Call, Response, json_reply

PAGE_SIZE: Final = 20


class PageQuery(Struct, frozen=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description=f"A page has {PAGE_SIZE} finished games.")] = 1


class ListedGame(Struct, kw_only=True):
    """`id` is left out once the game has expired. `board` is its leaderboard's name, if it has one."""

    id: str | UnsetType
    status: Status
    board: str | UnsetType
    day: date | UnsetType
    width: int
    length: int
    mines: int
    ranked: bool
    elapsed_ms: int
    bbbv_cleared: int
    clicks: int
    updated_date_time: Time


class OwnGames(Struct):
    """The newest first. `more` says that there is another page of `finished`."""

    unfinished: list[ListedGame]
    finished: list[ListedGame]
    more: bool


class BoardFigures(Struct):
    board: str
    played: int
    won: int
    best_ms: Annotated[int, Meta(description="Of the ranked wins.")] | None


class Statistics(Struct):
    """A streak counts the days in a row whose daily board was cleared before midnight."""

    boards: list[BoardFigures]
    streak: int
    longest_streak: int


@api.route("GET", "/games", auth=(PLAYER_TOKEN,), query=PageQuery, answers={200: OwnGames}, errors=(400, 401))
async def list_games(call: Call) -> Response:
    """List the games that were started with this account's token."""
    player = await player_in(call)
    return json_reply(await call.referee.read(partial(own_games, player=player.id, page=call.query(PageQuery).page)))


@api.route("GET", "/statistics", auth=(PLAYER_TOKEN,), answers={200: Statistics}, errors=(401,))
async def read_statistics(call: Call) -> Response:
    """Read this account's wins and best time on each board, and its daily streak."""
    player = await player_in(call)
    return json_reply(await call.referee.read(partial(statistics, player=player.id)))


def own_games(connection: Connection, player: str, page: int) -> OwnGames:
    ended = results.finished(connection, player, PAGE_SIZE + 1, skip=(page - 1) * PAGE_SIZE)
    begun = results.unfinished(connection, player, PAGE_SIZE)
    return OwnGames(list(map(listed, begun)), list(map(listed, ended[:PAGE_SIZE])), more=len(ended) > PAGE_SIZE)


def statistics(connection: Connection, player: str) -> Statistics:
    boards = [BoardFigures(*totals) for totals in results.totals(connection, player)]
    return Statistics(boards, *streaks(results.days_cleared(connection, player), day_of(current_time())))


def listed(result: results.Result) -> ListedGame:
    return ListedGame(
        id=result.match_id or UNSET,
        status=result.status,
        board=result.board or UNSET,
        day=UNSET if result.day is None else date_of(result.day),
        width=result.width,
        length=result.length,
        mines=result.mines,
        ranked=result.is_ranked,
        elapsed_ms=result.elapsed_ms,
        bbbv_cleared=result.bbbv_cleared,
        clicks=result.clicks,
        updated_date_time=iso_time(result.played_at),
    )
