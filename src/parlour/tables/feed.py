"""One stream for a whole evening, numbered for its viewer."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, Final

from parlour.core import Viewer
from parlour.core.table_game import HOST, TableGame
from parlour.referee import Match, Referee
from parlour.referee.history import start_of_chapter
from parlour.tables.news import REOPENED, Cursor, recent_news, stored_news
from parlour.tables.passes import SCREEN, Place, token_of
from parlour.tables.rules import TABLES
from parlour.tables.sitting import Sitting, find_game
from parlour.tables.state import Table
from parlour.web import Call, Response
from parlour.web.http.presence import Presence
from parlour.web.http.streams import Update

_NUMBERS_FOR_A_GAME: Final = 1_000_000
"""Each game's events are numbered from the next million, so a stream needs no log but that of the present game."""

_SOMEONE_CAME_OR_WENT: Final = {"type": "presence"}


def seat_stream(call: Call, place: Place, viewer: Viewer) -> Response:
    presence = None if place.who == SCREEN else call.presence.attending(place.sitting.code, place.who)
    return _open(call, place.sitting, viewer, place.is_valid, presence)


def host_stream(call: Call, sitting: Sitting) -> Response:
    """One that was opened with a seat's token ends with that token."""
    token = token_of(call.authorization[1])
    return _open(call, sitting, HOST, Place(sitting, token).is_valid if token else lambda _table: True, None)


def _open(
    call: Call,
    sitting: Sitting,
    viewer: Viewer,
    while_: Callable[[Match[Table]], bool],
    presence: AbstractContextManager[None] | None,
) -> Response:
    follow = partial(_follow, call.referee, call.presence, sitting.game, sitting.table, viewer)
    return call.streams.open_feed(call.request, (sitting.code, viewer), follow, sitting.table, while_, presence)


async def _follow(
    referee: Referee, presence: Presence, game: TableGame[Any], table: Match[Table], viewer: Viewer
) -> AsyncGenerator[Update, None]:
    code, games_before = table.id, table.state.games_before
    cursor = Cursor(await referee.read_shared(start_of_chapter, code, games_before))
    first, number, present = True, games_before * _NUMBERS_FOR_A_GAME, presence.at(code)
    while latest := await _wait(referee, presence, game, code, cursor, present):
        news = recent_news(game, *latest, cursor) if referee.is_alone else None
        news = news or await referee.read_shared(stored_news, game, code, cursor)
        cursor, table = news.cursor, news.table or table
        events: list[tuple[int | None, object]] = []
        for event in (event for event in news.events if event.reaches(viewer)):
            # The first event of all may be the reopening of this very game.
            if event.fact is REOPENED and not (first and games_before):
                games_before += 1
                number = games_before * _NUMBERS_FOR_A_GAME
            first, number = False, number + 1
            events.append((number, event.fact))
        if present != (present := presence.at(code)):
            events.append((None, _SOMEONE_CAME_OR_WENT))
        yield Update(table, events)


async def _wait(
    referee: Referee, presence: Presence, game: TableGame[Any], code: str, cursor: Cursor, present: frozenset[Viewer]
) -> tuple[Match[Table], Match[Any] | None] | None:
    """The table and the cursor's game, once there is news. None if the table is gone or the server is stopping."""
    while not referee.is_stopping:
        woken = asyncio.Event()
        with referee.watch(code, cursor.table_version, woken), presence.watch(code, woken):
            # A game that has expired is not watched, since each search for it would wake its watchers.
            match = await find_game(referee, game, cursor.match_id)
            with referee.watch(match.id, cursor.match_version, woken) if match else nullcontext():
                match = match and await referee.find(game.rules, match.id)
                if (table := await referee.find(TABLES, code)) is None:
                    return None
                has_news = table.version > cursor.table_version or (match and match.version > cursor.match_version)
                if has_news or presence.at(code) != present:
                    return table, match
                await woken.wait()
    return None
