"""The one place that sends requests, and sends them again."""

import asyncio
import random
import time
import warnings
from collections.abc import AsyncGenerator
from contextlib import closing, suppress
from typing import Any, Self, TypeVar
from urllib.parse import quote, unquote, urlsplit
from uuid import uuid4

import aiohttp
import msgspec

from parlour.client._errors import (
    OutcomeUnknown,
    ParlourError,
    Refused,
    Unauthorized,
    UnknownFieldsWarning,
    Unreachable,
)
from parlour.client._proxy import proxy_for

T = TypeVar("T")
_Answer = tuple[aiohttp.ClientResponse, bytes]

_EVENT_STREAM = "text/event-stream"
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5, sock_read=45)  # the server holds a wait for 30 seconds
_LONGEST_PAUSE = 0.4  # short, because a round that a restart reopens is running meanwhile


class _Setback(Exception):
    def __init__(self, cause: object, *, may_have_arrived: bool, wait: float = 0) -> None:
        super().__init__(str(cause) or type(cause).__name__)
        self.may_have_arrived, self.wait = may_have_arrived, wait


class Connection:
    def __init__(self, url: str, prefix: str, token: str | None, patience: float) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError(f"{url!r} is no server's address, such as http://127.0.0.1:8000")
        if token is not None and not (token.isascii() and token.isprintable()):
            raise ValueError("the token holds a character that no token has")
        self.url, self.prefix, self.token, self.patience = url.rstrip("/"), prefix, token, patience
        self._proxy = proxy_for(url)
        self._session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def get(self, shape: type[T], path: str) -> T:
        return await self.ask(shape, "GET", path)

    async def ask(self, shape: type[T], method: str, path: str, body: object = None) -> T:
        return self.decode(shape, await self.send(method, path, body))

    def decode(self, shape: type[T], answer: bytes) -> T:
        try:
            return msgspec.json.decode(answer, type=shape)
        except msgspec.DecodeError as error:
            raise ParlourError(f"{self.url} does not answer as a Parlour server does: {error}") from None

    async def send(self, method: str, path: str, body: object = None) -> bytes:
        return (await self._request(method, path, {"Content-Type": "application/json"}, body))[1]

    async def follow(self, path: str, after: int | None) -> AsyncGenerator[tuple[int | None, bytes], None]:
        """Each server-sent event's number and data. A stream that ends or breaks is taken up where it left off."""
        while True:
            resuming = {} if after is None else {"Last-Event-ID": str(after)}
            response, _ = await self._request("GET", path, {"Accept": _EVENT_STREAM, **resuming})
            with closing(response), suppress(aiohttp.ClientError):
                if response.content_type != _EVENT_STREAM:
                    raise ParlourError(f"{self.url} does not answer as a Parlour server does: it sent no stream")
                unfinished = b""
                async for chunk in response.content.iter_any():
                    *frames, unfinished = (unfinished + chunk).split(b"\n\n")
                    for frame in frames:
                        fields = dict(line.partition(b": ")[::2] for line in frame.split(b"\n"))
                        if b"data" in fields:
                            number = int(fields[b"id"]) if b"id" in fields else None
                            after = number or after
                            yield number, fields[b"data"]
            await asyncio.sleep(_LONGEST_PAUSE)

    async def _request(self, method: str, path: str, headers: dict[str, str], body: object = None) -> _Answer:
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if method != "GET":  # one key for all the attempts, so that the server makes the change once
            headers["Idempotency-Key"] = uuid4().hex
        data = None if body is None else msgspec.json.encode(body)
        pause, give_up_at, in_doubt = 0.025, None, False
        while True:
            try:
                return await self._attempt(method, path, headers, data)
            except _Setback as setback:
                in_doubt |= setback.may_have_arrived and method != "GET"
                give_up_at = give_up_at or time.monotonic() + self.patience
                wait = max(setback.wait, pause * random.SystemRandom().uniform(0.5, 1))
                if time.monotonic() + wait > give_up_at:
                    if in_doubt:
                        doubt = f"{self.url} did not confirm {method} {path}, which may have taken effect"
                        raise OutcomeUnknown(f"{doubt}: {setback}") from setback
                    raise Unreachable(f"{self.url} can't be reached: {setback}") from setback
            await asyncio.sleep(wait)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _attempt(self, method: str, path: str, headers: dict[str, str], data: bytes | None) -> _Answer:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=_TIMEOUT, proxy=self._proxy, middlewares=[_once]
        )
        url = f"{self.url}{self.prefix}{path}"
        try:
            response = await self._session.request(method, url, headers=headers, data=data)
            if response.ok and headers.get("Accept") == _EVENT_STREAM:
                return response, b""  # the caller reads it, and closes it
            async with response:
                body = await response.read()
        except aiohttp.ClientError as error:
            raise _Setback(error, may_have_arrived=True) from error
        renewed = response.headers.get("Renewed-Token")
        if renewed and headers.get("Authorization") == f"Bearer {self.token}":  # unless it has signed in since
            self.token = renewed
        if ignored := response.headers.get("Unknown-Fields"):
            names = ", ".join(repr(unquote(name.strip())) for name in ignored.split(","))
            warnings.warn(
                f"the server ignored fields that it does not know: {names}", UnknownFieldsWarning, stacklevel=1
            )
        if response.ok:
            return response, body
        refusal = _refusal(response, body)
        if response.status in (429, 502, 503, 504):
            wait = response.headers.get("Retry-After", "")
            # A 503 proves nothing: a proxy may give it for a node that died just after its commit.
            raise _Setback(refusal, may_have_arrived=response.status != 429, wait=int(wait) if wait.isdecimal() else 0)
        raise refusal


class Client:
    """Use it with `async with`, or `close()` it."""

    _connection: Connection

    async def close(self) -> None:
        await self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()


def segment(text: str) -> str:
    return quote(text, safe="")


def given(**fields: object) -> dict[str, object]:
    """The APIs take no `null` for a field that is left out."""
    return {name: value for name, value in fields.items() if value is not None}


async def _once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Keeps aiohttp from repeating a request by itself, which would hide that the first may have arrived."""
    try:
        return await send(request)
    except aiohttp.ClientHttpProxyError as error:  # its text may quote the proxy's password
        raise _Setback(f"the proxy answered {error.status} {error.message}", may_have_arrived=False) from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        raise _Setback(error, may_have_arrived=False) from error
    except aiohttp.ClientError as error:
        raise _Setback(error, may_have_arrived=True) from error


def _refusal(response: aiohttp.ClientResponse, body: bytes) -> Refused:
    try:
        said = msgspec.json.decode(body, type=dict[str, Any])
    except msgspec.DecodeError:
        said = {}
    causes = (str(said[field]) for field in ("detail", "error", "failure", "reason", "data") if field in said)
    cause = next(causes, f"{response.url} answered {response.status} {response.reason}")
    is_problem = response.content_type == "application/problem+json"
    kind, code = (None, said.get("code")) if is_problem else (said.get("type"), None)
    return (Unauthorized if response.status == 401 else Refused)(response.status, cause, kind, code)
