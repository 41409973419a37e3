"""Lists of any length, sent as they are read, so that memory stays flat and no query runs for long."""

from collections.abc import AsyncIterator, Sequence

import msgspec

from parlour.web.http.replies import JSON, Response, json_reply
from parlour.web.http.streams import StreamedReply


async def json_list_reply(batches: AsyncIterator[Sequence[object]]) -> Response:
    """One JSON array. A failure after its start breaks the connection, so a part is never taken for the whole."""
    start: Sequence[object] = ()
    async for batch in batches:
        if start and batch:
            return StreamedReply(_array([*start, *batch], batches), media_type=JSON)
        start = start or batch
    return json_reply(start)


async def _array(start: Sequence[object], rest: AsyncIterator[Sequence[object]]) -> AsyncIterator[bytes]:
    yield msgspec.json.encode(start)[:-1]
    async for batch in rest:
        if batch:
            yield b"," + msgspec.json.encode(batch)[1:-1]
    yield b"]"
