"""Tables and seats, for any game that takes seats. Players go by their ids."""

import re
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from datetime import datetime
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from parlour.client._http import Client, Connection, given, segment

__all__ = [
    "Channel",
    "Choice",
    "Event",
    "Game",
    "Link",
    "Message",
    "Outcome",
    "Player",
    "Prompt",
    "SeatClient",
    "SeatState",
    "Table",
    "TableClient",
]

_JOIN_LINK = re.compile(r"(?P<url>https?://.+)/play/[^/]+/join/(?P<code>[^/?#]+)/?([?#].*)?")


class _Shape(Struct, frozen=True, rename="camel"):
    pass


class Game(_Shape, frozen=True):
    """`options` and `view` are JSON Schemas."""

    name: str
    title: str
    min_seats: int
    max_seats: int
    options: dict[str, Any]
    view: dict[str, Any]
    description: str = ""


class Player(_Shape, frozen=True):
    id: str
    name: str
    is_bot: bool
    is_connected: bool
    wins: int


class Choice(_Shape, frozen=True):
    """Pick from `min` to `max` different options."""

    name: str
    options: tuple[str, ...]
    min: int
    max: int


class Prompt(_Shape, frozen=True):
    id: str
    kind: str
    choices: tuple[Choice, ...]


class Outcome(_Shape, frozen=True):
    winners: tuple[str, ...]
    scores: dict[str, float] | None = None


class Channel(_Shape, frozen=True):
    name: str
    can_say: bool


class Message(_Shape, frozen=True):
    channel: str
    player: str
    text: str


class Link(_Shape, frozen=True):
    """Whoever has the token, or opens the address, has the place."""

    token: str
    url: str


class Event(_Shape, frozen=True):
    """`type` is `table`, `game`, `talk` or `presence`. All but the last have a `number`.

    A `game` event may have a `fact`, and a `talk` event has `channel`, `player` and `text`.
    """

    type: str
    number: int | None = None
    fact: Any = None
    channel: str | None = None
    player: str | None = None
    text: str | None = None


class _Scene(_Shape, frozen=True, kw_only=True):
    code: str
    game: str
    status: Literal["open", "playing", "over", "closed"]
    players: tuple[Player, ...]
    latecomers: tuple[Player, ...] = ()
    step_number: int | None = None
    ends_at: datetime | None = None
    paused_at: datetime | None = None
    outcome: Outcome | None = None


class Table(_Scene, frozen=True, kw_only=True):
    join_url: str
    screen: Link


class SeatState(_Scene, frozen=True, kw_only=True):
    """To a seat, a table that has been closed is `over`, with `is_closed`."""

    me: str
    channels: tuple[Channel, ...]
    is_closed: bool = False
    view: Any = None
    prompt: Prompt | None = None


class _Token(Struct):
    token: str


class TableClient(Client):
    """For a host. Give it an account's token, or sign in as a guest."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._connection = Connection(url, "", token, patience)

    @property
    def token(self) -> str | None:
        """The server renews it as it is used, so save this one for the next run."""
        return self._connection.token

    async def sign_in_as_guest(self) -> str:
        self._connection.token = (await self._connection.ask(_Token, "POST", "/guests")).token
        return self._connection.token

    async def games(self) -> list[Game]:
        return await self._connection.get(list[Game], "/games")

    async def open(self, game: str) -> Table:
        return await self._connection.ask(Table, "POST", "/tables", {"game": game})

    async def table(self, code: str) -> Table:
        return await self._at("GET", code)

    async def add_bot(self, code: str, name: str | None = None) -> Table:
        return await self._at("POST", code, "/bots", given(name=name))

    async def remove(self, code: str, player_id: str) -> Table:
        return await self._at("DELETE", code, f"/seats/{segment(player_id)}")

    async def arrange(self, code: str, player_ids: Sequence[str]) -> Table:
        return await self._at("PUT", code, "/order", {"players": list(player_ids)})

    async def start(self, code: str, options: Mapping[str, Any] | None = None) -> Table:
        return await self._at("POST", code, "/start", given(options=options))

    async def clock(
        self, code: str, change: Literal["pause", "resume", "extend", "skip"], *, step: int | None = None
    ) -> Table:
        """With `step`, it is refused once the table's `step_number` is another."""
        return await self._at("POST", code, "/clock", given(change=change, step=step))

    async def hand_over(self, code: str, player_id: str) -> Link:
        """A new token for this seat. The old one ends."""
        path = f"/tables/{segment(code)}/seats/{segment(player_id)}/handover"
        return await self._connection.ask(Link, "POST", path, {"to": "phone"})

    async def hand_to_bot(self, code: str, player_id: str) -> None:
        path = f"/tables/{segment(code)}/seats/{segment(player_id)}/handover"
        await self._connection.send("POST", path, {"to": "bot"})

    async def cancel(self, code: str) -> Table:
        """Ends the game with no winner."""
        return await self._at("POST", code, "/cancel")

    async def again(self, code: str) -> Table:
        return await self._at("POST", code, "/again")

    async def rematch(self, code: str) -> Table:
        """Starts the next game at once, with the same seats and options."""
        return await self._at("POST", code, "/rematch")

    async def mute(self, code: str, player_id: str, *, is_muted: bool = True) -> Table:
        return await self._at("PUT", code, f"/seats/{segment(player_id)}/mute", {"isMuted": is_muted})

    async def close_table(self, code: str) -> Table:
        return await self._at("DELETE", code)

    async def _at(self, method: str, code: str, path: str = "", body: object = None) -> Table:
        return await self._connection.ask(Table, method, f"/tables/{segment(code)}{path}", body)


class SeatClient(Client):
    """For a player. Get one from `join`, or give it a seat's token."""

    def __init__(self, url: str, token: str, *, patience: float = 60) -> None:
        self._connection = Connection(url, "/seat", token, patience)
        self.token = token

    @classmethod
    async def join(
        cls, table: str, name: str, *, url: str | None = None, can_wait: bool = False, patience: float = 60
    ) -> Self:
        """`table` is a join link, or a code together with the server's `url`.

        With `can_wait`, a table whose game has started gives a seat in its next one.
        """
        if link := _JOIN_LINK.fullmatch(table):
            url, table = url or link["url"], link["code"]
        if url is None:
            raise ValueError(f"{table!r} is no join link: with a table's code, give the server's url too")
        stranger = Connection(url, "/tables", None, patience)
        try:
            seat = await stranger.ask(_Token, "POST", f"/{segment(table)}/seats", {"name": name, "canWait": can_wait})
        finally:
            await stranger.close()
        return cls(url, seat.token, patience=patience)

    async def state(self) -> SeatState:
        return await self._connection.get(SeatState, "")

    async def play(self, prompt: Prompt, picks: Mapping[str, Sequence[str]]) -> SeatState:
        """`picks` has the options that are picked, by the name of their choice."""
        return await self._connection.ask(SeatState, "POST", "/play", {"prompt": prompt.id, "picks": dict(picks)})

    async def say(self, text: str, *, channel: str = "all") -> Message:
        return await self._connection.ask(Message, "POST", "/say", {"channel": channel, "text": text})

    async def talk(self) -> list[Message]:
        """All that this seat has heard in this game, oldest first."""
        return await self._connection.get(list[Message], "/talk")

    async def rename(self, name: str) -> SeatState:
        return await self._connection.ask(SeatState, "PATCH", "", {"name": name})

    async def leave(self) -> None:
        """Gives the seat up, while the table is open."""
        await self._connection.send("DELETE", "")

    async def events(self, after: int | None = None) -> AsyncGenerator[Event, None]:
        """This game's events from its lobby on, or those after a number, and then each as it comes.

        It goes on through later games and through a restart, and raises `Unauthorized` once the seat is lost.
        """
        async with aclosing(self._connection.follow("/events", after)) as stream:
            async for number, data in stream:
                yield replace(self._connection.decode(Event, data), number=number)
