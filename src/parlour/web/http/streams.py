"""Server-sent events: what one viewer of a match is told, as it is committed.

A stream numbers only its own viewer's events, because a gap would show a hidden move. It numbers those that were
retracted too, so a number always means the same event and `Last-Event-ID` can resume anywhere.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Final, Generic, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from parlour.core import Viewer
from parlour.referee import Match, Referee
from parlour.storage import StorageUnavailable
from parlour.web.http.rate_limits import ConcurrencyLimit
from parlour.web.http.replies import Response
from parlour.web.ops.traffic import address_in

State = TypeVar("State")

logger = logging.getLogger(__name__)

EVENT_STREAM: Final = "text/event-stream"
_HEADERS: Final = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
_HEARTBEAT_SECONDS: Final = 15
_MOST_AT_ONCE: Final = 100


@dataclass(frozen=True)
class Channel(Generic[State]):
    """How one kind of match is put on the wire."""

    render: Callable[[Match[State], Any], object]
    """A fact as JSON data. It may use only what never changes in the match, such as its players' ids."""
    id_prefix: str = ""
    """Sets the numbers apart where one route streams two matches in turn."""


class _Feed:
    """One viewer's events, read and rendered once for all who watch. A slow watcher costs only an index."""

    def __init__(self, referee: Referee, channel: Channel[Any], match: Match[Any], viewer: Viewer) -> None:
        self.match = match
        self.frames: list[bytes] = []
        self.is_read = False
        self.watchers = 0
        self.changed = asyncio.Event()
        self.task = asyncio.create_task(self._follow(referee, channel, viewer))
        self.task.add_done_callback(lambda _: self.changed.set())

    async def _follow(self, referee: Referee, channel: Channel[Any], viewer: Viewer) -> None:
        version = 0

        def has_changed(match: Match[Any]) -> bool:
            return match.version > version

        try:
            while match := await referee.wait(self.match.game, self.match.id, has_changed, 3600):
                facts = await referee.told(match, viewer, after=version)
                # All or none, since a watcher's right to them is judged by `self.match`.
                numbered = enumerate(facts, len(self.frames) + 1)
                self.frames += [_frame(channel, match, fact, number) for number, fact in numbered]
                self.match, version = match, match.version
                if facts or not self.is_read:
                    self.is_read = True
                    self.changed.set()
                    self.changed = asyncio.Event()
                if referee.is_stopping:
                    return
        except StorageUnavailable:
            pass  # the watchers will reconnect
        except Exception:
            logger.exception("The events of a %s match could not be sent", self.match.game.name)


def _frame(channel: Channel[State], match: Match[State], fact: object, number: int) -> bytes:
    data = msgspec.json.encode(channel.render(match, fact))
    return b"id: %s%d\ndata: %s\n\n" % (channel.id_prefix.encode(), number, data)


class StreamedReply(StreamingResponse):
    """To `HEAD` it ends with its headers. The caller takes that for the end, and may send its next request."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            await send({"type": "http.response.body"})
        else:
            await super().__call__(scope, receive, send)


class _Stream(StreamedReply):
    """Counted for as long as it is sent."""

    def __init__(self, frames: AsyncIterator[bytes], open_streams: ConcurrencyLimit) -> None:
        super().__init__(frames, media_type=EVENT_STREAM, headers=_HEADERS)
        self._open_streams = open_streams

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._open_streams.holding(address_in(scope)):
            await super().__call__(scope, receive, send)


class Streams:
    def __init__(self, referee: Referee, open_streams: ConcurrencyLimit) -> None:
        self._open_streams = open_streams
        self._referee = referee
        self._feeds: dict[tuple[Channel[Any], str, Viewer], _Feed] = {}

    def open(
        self,
        request: Request,
        channel: Channel[State],
        match: Match[State],
        viewer: Viewer,
        *,
        while_: Callable[[Match[State]], bool] = lambda _match: True,
    ) -> Response:
        """Every event after `Last-Event-ID`, or from the first. It ends, with no more said, when `while_` fails."""
        self._open_streams.require_room(address_in(request.scope))
        last = re.fullmatch(f"{channel.id_prefix}([0-9]{{1,9}})", request.headers.get("last-event-id", ""))
        frames = self._watch((channel, match.id, viewer), match, int(last[1]) if last else 0, while_)
        return _Stream(frames, self._open_streams)

    async def _watch(
        self,
        key: tuple[Channel[State], str, Viewer],
        match: Match[State],
        sent: int,
        while_: Callable[[Match[State]], bool],
    ) -> AsyncIterator[bytes]:
        feed = self._feeds.get(key)
        if feed is None or feed.task.done():
            feed = self._feeds[key] = _Feed(self._referee, key[0], match, key[2])
        feed.watchers += 1
        try:
            yield b": open\n\n"
            # A feed that is behind this watcher's match can't yet judge its credentials.
            while feed.match.version < match.version or while_(feed.match):
                if frames := feed.frames[sent : sent + _MOST_AT_ONCE]:
                    sent += len(frames)
                    yield b"".join(frames)
                elif feed.task.done():
                    return
                elif not await _within(_HEARTBEAT_SECONDS, feed.changed):
                    yield b": still here\n\n"
        finally:
            feed.watchers -= 1
            if not feed.watchers:
                feed.task.cancel()
                if self._feeds.get(key) is feed:
                    del self._feeds[key]


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()
