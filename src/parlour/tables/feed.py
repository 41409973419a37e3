"""One stream for a whole evening: the table's log and those of its games, in the order in which they were written."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection

from parlour.core import EVERYONE, SPECTATOR, Audience, Event, Viewer
from parlour.core.table_game import HOST, TableGame, seat_of
from parlour.referee import Match, Referee
from parlour.referee.history import events_after, start_of_chapter
from parlour.referee.match import OutdatedState, load_match
from parlour.tables.passes import SCREEN, Place, token_of
from parlour.tables.rules import TABLES
from parlour.tables.sitting import Sitting, find_game
from parlour.tables.state import Fact, Reopened, Said, Started, Table
from parlour.web import Call, Response
from parlour.web.http.presence import Presence
from parlour.web.http.streams import Update

_NUMBERS_FOR_A_GAME: Final = 1_000_000
"""Each game's events are numbered from the next million, so a stream needs no log but that of the present game."""

_TABLE_CHANGED: Final = {"type": "table"}
_REOPENED: Final = {"type": "table", "isReopened": True}
_SOMEONE_CAME_OR_WENT: Final = {"type": "presence"}


class _Cursor(NamedTuple):
    """How far the two logs have been read."""

    table_version: int
    match_id: str | None = None
    players: tuple[str, ...] = ()
    match_version: int = 0


class _Rendered(NamedTuple):
    """An event, addressed to the table's own viewers."""

    audience: Audience
    fact: object
    players: tuple[str, ...] = ()
    """Of the game that it comes from. Anyone else is told what the table screen is."""

    def reaches(self, viewer: Viewer) -> bool:
        is_onlooker = bool(self.players) and viewer not in self.players
        return self.audience == EVERYONE or (SPECTATOR if is_onlooker else viewer) in self.audience


class _News(NamedTuple):
    events: list[_Rendered]
    cursor: _Cursor
    table: Match[Table] | None
    """If it has changed."""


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
    cursor = _Cursor(await referee.read_shared(start_of_chapter, code, games_before))
    first, number, present = True, games_before * _NUMBERS_FOR_A_GAME, presence.at(code)
    while await _wait(referee, presence, game, code, cursor, present):
        news = await referee.read_shared(_read, game, code, cursor)
        cursor, table = news.cursor, news.table or table
        events: list[tuple[int | None, object]] = []
        for event in (event for event in news.events if event.reaches(viewer)):
            # The first event of all may be the reopening of this very game.
            if event.fact is _REOPENED and not (first and games_before):
                games_before += 1
                number = games_before * _NUMBERS_FOR_A_GAME
            first, number = False, number + 1
            events.append((number, event.fact))
        if present != (present := presence.at(code)):
            events.append((None, _SOMEONE_CAME_OR_WENT))
        yield Update(table, events)


async def _wait(
    referee: Referee, presence: Presence, game: TableGame[Any], code: str, cursor: _Cursor, present: frozenset[Viewer]
) -> bool:
    """Until there may be news. False if the table is gone or the server is stopping."""
    woken = asyncio.Event()
    with ExitStack() as watching:
        watching.enter_context(referee.watch(code, cursor.table_version, woken))
        watching.enter_context(presence.watch(code, woken))
        # A game that has expired is not watched, since each search for it would wake its watchers.
        match = await find_game(referee, game, cursor.match_id)
        if match:
            watching.enter_context(referee.watch(match.id, cursor.match_version, woken))
            match = await referee.find(game.rules, match.id)
        if (table := await referee.find(TABLES, code)) is None:
            return False
        has_news = table.version > cursor.table_version or (match and match.version > cursor.match_version)
        if not has_news and presence.at(code) == present:
            with suppress(TimeoutError):
                async with asyncio.timeout(3600):
                    await woken.wait()
    return not referee.is_stopping


def _read(connection: Connection, game: TableGame[Any], code: str, cursor: _Cursor) -> _News:
    """The game's log is read first. So whatever the table did before one of those steps is in what is read next."""
    log = _GameLog(connection, game, cursor)
    steps = events_after(connection, TABLES, code, cursor.table_version)
    events: list[_Rendered] = []
    for event in (event for _, step in steps for event in step):
        fact: Fact = event.fact
        events += [*log.up_to(fact.after), _Rendered(event.audience, _rendered(fact))]
        if isinstance(fact, Started):
            log = _GameLog(connection, game, _Cursor(0, fact.match_id, fact.players), is_read_first=False)
        elif isinstance(fact, Reopened):
            log = _GameLog(connection, game, _Cursor(0))
    events += log.up_to(log.version_at_first)
    cursor = log.cursor._replace(table_version=steps[-1][0] if steps else cursor.table_version)
    return _News(events, cursor, load_match(connection, TABLES, code) if steps else None)


def _rendered(fact: Fact) -> object:
    if isinstance(fact, Said):
        return {"type": "talk", "channel": fact.channel, "player": fact.player, "text": fact.text}
    return _REOPENED if isinstance(fact, Reopened) else _TABLE_CHANGED


class _GameLog:
    def __init__(
        self, connection: Connection, game: TableGame[Any], cursor: _Cursor, is_read_first: bool = True
    ) -> None:
        self.cursor = cursor
        self._connection = connection
        self._game = game
        self._steps = self._unread() if is_read_first else []
        self.version_at_first = self._steps[-1][0] if self._steps else 0

    def up_to(self, version: int) -> Iterator[_Rendered]:
        if self.cursor.match_id is None or version <= self.cursor.match_version:
            return
        if not self._steps or self._steps[-1][0] < version:
            self._steps = self._unread()
        due = [event for at, step in self._steps if self.cursor.match_version < at <= version for event in step]
        match = None
        with suppress(OutdatedState):
            match = load_match(self._connection, self._game.rules, self.cursor.match_id) if due else None
        for event in due if match else ():
            fact = match and self._game.told(match.state, event.fact)
            data = {"type": "game"} if fact is None else {"type": "game", "fact": fact}
            yield _Rendered(self._audience(event), data, self.cursor.players)
        self.cursor = self.cursor._replace(match_version=version)

    def _unread(self) -> list[tuple[int, list[Event[Any]]]]:
        match_id, version = self.cursor.match_id, self.cursor.match_version
        return events_after(self._connection, self._game.rules, match_id, version) if match_id else []

    def _audience(self, event: Event[Any]) -> Audience:
        if event.audience == EVERYONE:
            return EVERYONE
        seats = [self.cursor.players[place] for one in event.audience if (place := seat_of(one)) is not None]
        return (*seats, SPECTATOR) if SPECTATOR in event.audience else tuple(seats)
