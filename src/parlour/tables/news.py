"""What has happened at a table since a stream last looked: its log and its games', in the order of their writing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple, TypeAlias

from sqlalchemy import Connection

from parlour.core import EVERYONE, SPECTATOR, Audience, Event, Viewer
from parlour.core.table_game import TableGame, seat_of
from parlour.referee import Match, Rules
from parlour.referee.history import events_after
from parlour.referee.match import OutdatedState, load_match
from parlour.tables.rules import TABLES
from parlour.tables.state import Fact, Reopened, Said, Started, Table

_TABLE_CHANGED: Final = {"type": "table"}
REOPENED: Final = {"type": "table", "isReopened": True}

Steps: TypeAlias = Sequence[tuple[int, Sequence[Event[Any]]]]


class Cursor(NamedTuple):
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


class News(NamedTuple):
    events: list[_Rendered]
    cursor: Cursor
    table: Match[Table] | None
    """If it has changed."""


class _Stored(NamedTuple):
    connection: Connection

    def events_after(self, rules: Rules[Any], match_id: str, version: int) -> Steps:
        return events_after(self.connection, rules, match_id, version)

    def match(self, rules: Rules[Any], match_id: str) -> Match[Any] | None:
        return load_match(self.connection, rules, match_id)


class _NotInMemory(Exception):
    pass


class _Remembered(NamedTuple):
    matches: Sequence[Match[Any] | None]

    def events_after(self, rules: Rules[Any], match_id: str, version: int) -> Steps:
        if (steps := self.match(rules, match_id).steps_after(version)) is None:
            raise _NotInMemory
        return [(later, step.events) for later, step in steps]

    def match(self, _rules: Rules[Any], match_id: str) -> Match[Any]:
        for match in self.matches:
            if match and match.id == match_id:
                return match
        raise _NotInMemory


_Logs: TypeAlias = _Stored | _Remembered


def stored_news(connection: Connection, game: TableGame[Any], code: str, cursor: Cursor) -> News:
    return _read(_Stored(connection), game, code, cursor)


def recent_news(game: TableGame[Any], table: Match[Table], match: Match[Any] | None, cursor: Cursor) -> News | None:
    """None unless the two matches have it all among their recent steps. The table must not be the older of them."""
    with suppress(_NotInMemory):
        return _read(_Remembered((table, match)), game, table.id, cursor)
    return None


def _read(logs: _Logs, game: TableGame[Any], code: str, cursor: Cursor) -> News:
    """The game's log is read first. So whatever the table did before one of those steps is in what is read next."""
    log = _GameLog(logs, game, cursor)
    steps = logs.events_after(TABLES, code, cursor.table_version)
    events: list[_Rendered] = []
    for event in (event for _, step in steps for event in step):
        fact: Fact = event.fact
        events += [*log.up_to(fact.after), _Rendered(event.audience, _rendered(fact))]
        if isinstance(fact, Started):
            log = _GameLog(logs, game, Cursor(0, fact.match_id, fact.players), is_read_first=False)
        elif isinstance(fact, Reopened):
            log = _GameLog(logs, game, Cursor(0))
    events += log.up_to(log.version_at_first)
    cursor = log.cursor._replace(table_version=steps[-1][0] if steps else cursor.table_version)
    return News(events, cursor, logs.match(TABLES, code) if steps else None)


def _rendered(fact: Fact) -> object:
    if isinstance(fact, Said):
        return {"type": "talk", "channel": fact.channel, "player": fact.player, "text": fact.text}
    return REOPENED if isinstance(fact, Reopened) else _TABLE_CHANGED


class _GameLog:
    def __init__(self, logs: _Logs, game: TableGame[Any], cursor: Cursor, is_read_first: bool = True) -> None:
        self.cursor = cursor
        self._logs = logs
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
            match = self._logs.match(self._game.rules, self.cursor.match_id) if due else None
        for event in due if match else ():
            fact = match and self._game.told(match.state, event.fact)
            data = {"type": "game"} if fact is None else {"type": "game", "fact": fact}
            yield _Rendered(self._audience(event), data, self.cursor.players)
        self.cursor = self.cursor._replace(match_version=version)

    def _unread(self) -> Steps:
        match_id, version = self.cursor.match_id, self.cursor.match_version
        return self._logs.events_after(self._game.rules, match_id, version) if match_id else []

    def _audience(self, event: Event[Any]) -> Audience:
        if event.audience == EVERYONE:
            return EVERYONE
        seats = [self.cursor.players[place] for one in event.audience if (place := seat_of(one)) is not None]
        return (*seats, SPECTATOR) if SPECTATOR in event.audience else tuple(seats)
