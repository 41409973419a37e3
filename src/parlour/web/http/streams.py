"""Server-sent events: what one viewer of a match is told, as it is committed.

A stream numbers only its own viewer's events, because a gap would show a hidden move. It numbers those that were
retracted too, so a number always means the same event and `Last-Event-ID` can resume anywhere.
"""

import asyncio
import logging
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Hashable, Sequence
from contextlib import AbstractContextManager, ExitStack, aclosing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Final, Generic, NamedTuple, TypeAlias, TypeVar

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
_MOST_STEPS_AT_ONCE: Final = 500  # so that a long match's past is rendered between other people's moves


@dataclass(frozen=True)
class Channel(Generic[State]):
    """How one kind of match is put on the wire."""

    render: Callable[[Match[State], Any], object]
    """A fact as JSON data. It may use only what never changes in the match, such as its players' ids."""
    id_prefix: str = ""
    """Sets the numbers apart where one route streams two matches in turn."""


class Update(NamedTuple):
    """What a viewer is told next. An event without a number is a cue for those who are watching now."""

    match: Match[Any]
    """At least as new as the events, since a watcher's right to them is judged by it."""
    events: Sequence[tuple[int | None, object]]


Follow: TypeAlias = Callable[[], AsyncGenerator[Update, None]]


class _Feed:
    """One viewer's events, read and rendered once for all who watch. A slow watcher costs only an index."""

    def __init__(self, match: Match[Any], follow: Follow, id_prefix: str) -> None:
        self.match = match
        self.frames: list[tuple[int | None, bytes]] = []
        self.watchers = 0
        self.changed = asyncio.Event()
        self.task = asyncio.create_task(self._follow(follow, id_prefix.encode()))
        self.task.add_done_callback(lambda _: self.changed.set())

    async def _follow(self, follow: Follow, id_prefix: bytes) -> None:
        is_first = True
        try:
            async with aclosing(follow()) as updates:
                async for match, events in updates:
                    self.frames += [(number, _frame(id_prefix, number, data)) for number, data in events]
                    self.match = match
                    if events or is_first:
                        is_first = False
                        self.changed.set()
                        self.changed = asyncio.Event()
        except StorageUnavailable:
            pass  # the watchers will reconnect
        except Exception:
            logger.exception("The events of a %s match could not be sent", self.match.game.name)


def _frame(id_prefix: bytes, number: int | None, data: object) -> bytes:
    line = b"" if number is None else b"id: %s%d\n" % (id_prefix, number)
    return b"%sdata: %s\n\n" % (line, msgspec.json.encode(data))


async def _follow_match(
    referee: Referee, channel: Channel[Any], first: Match[Any], viewer: Viewer
) -> AsyncGenerator[Update, None]:
    version, numbers = 0, count(1)

    def has_changed(match: Match[Any]) -> bool:
        return match.version > version

    while match := await referee.wait(first.game, first.id, has_changed, 3600):
        while version < match.version:
            up_to = min(version + _MOST_STEPS_AT_ONCE, match.version)
            facts = await referee.told(match, viewer, after=version, up_to=up_to)
            version = up_to
            yield Update(match, [(next(numbers), channel.render(match, fact)) for fact in facts])
        if referee.is_stopping:
            return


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

    def __init__(self, frames: AsyncIterator[bytes], *counts: AbstractContextManager[None]) -> None:
        super().__init__(frames, media_type=EVENT_STREAM, headers=_HEADERS)
        self._counts = counts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as stack:
            for one in self._counts:
                stack.enter_context(one)
            await super().__call__(scope, receive, send)


class Streams:
    def __init__(self, referee: Referee, open_streams: ConcurrencyLimit) -> None:
        self._open_streams = open_streams
        self._referee = referee
        self._feeds: dict[Hashable, _Feed] = {}

    def open(
        self,
        request: Request,
        channel: Channel[State],
        match: Match[State],
        viewer: Viewer,
        *,
        while_: Callable[[Match[State]], bool] = lambda _match: True,
        presence: AbstractContextManager[None] | None = None,
    ) -> Response:
        """A match's events after `Last-Event-ID`, or all. It ends, with no more said, when `while_` fails."""
        follow = partial(_follow_match, self._referee, channel, match, viewer)
        return self.open_feed(request, (channel, match.id, viewer), follow, match, while_, presence, channel.id_prefix)

    def open_feed(
        self,
        request: Request,
        key: Hashable,
        follow: Follow,
        match: Match[State],
        while_: Callable[[Match[State]], bool],
        presence: AbstractContextManager[None] | None = None,
        id_prefix: str = "",
    ) -> Response:
        """The same for events of any source. All watchers with this key share one run of `follow`."""
        address = address_in(request.scope)
        self._open_streams.require_room(address)
        last = re.fullmatch(f"{id_prefix}([0-9]{{1,15}})", request.headers.get("last-event-id", ""))
        frames = self._watch(key, partial(_Feed, match, follow, id_prefix), match, int(last[1]) if last else 0, while_)
        return _Stream(frames, self._open_streams.holding(address), presence or nullcontext())

    async def _watch(
        self,
        key: Hashable,
        new_feed: Callable[[], _Feed],
        match: Match[State],
        last: int,
        while_: Callable[[Match[State]], bool],
    ) -> AsyncIterator[bytes]:
        feed = self._feeds.get(key)
        if feed is None or feed.task.done():
            feed = self._feeds[key] = new_feed()
        feed.watchers += 1
        seen, past = 0, len(feed.frames)
        try:
            yield b": open\n\n"
            # A feed that is behind this watcher's match can't yet judge its credentials.
            while feed.match.version < match.version or while_(feed.match):
                if frames := list(enumerate(feed.frames[seen : seen + _MOST_AT_ONCE], seen)):
                    seen += len(frames)
                    new = [text for at, (number, text) in frames if (at >= past if number is None else number > last)]
                    if new:
                        yield b"".join(new)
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
