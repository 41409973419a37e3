"""Puts the application on a port."""

import logging
import mimetypes
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import uvicorn

from parlour.app import Application, open_application
from parlour.settings import CannotStart, Settings

logger = logging.getLogger(__name__)

# Python asks Windows' registry, where any program may have written text/plain, and browsers then refuse the file.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Server(uvicorn.Server):
    def __init__(self, application: Application, listener: socket.socket) -> None:
        proxies = list(application.services.settings.trusted_proxies)
        config = uvicorn.Config(
            application.asgi,
            loop=_event_loop(application.services.settings),
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # a path can hold a secret: whoever knows a Minesweeper's id can play it
            # From nobody by default, or any local caller could name its own address to the rate limits.
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            server_header=False,
            timeout_keep_alive=75,  # longer than the longest round, so a bot keeps its connection
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.application = application
        self._listener = listener
        self._on_ready: Callable[[], None] = lambda: None

    @property
    def port(self) -> int:
        return int(self._listener.getsockname()[1])

    @property
    def url(self) -> str:
        return local_url(self._listener)

    def serve_until_stopped(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open requests, and those that follow a match would never end by themselves.
        self.application.services.referee.end_waits()
        self.application.services.workers.stop()
        await super().shutdown(sockets)


def _event_loop(settings: Settings) -> str:
    if sys.platform == "win32" and settings.database:  # psycopg refuses the Proactor loop, which is the default there
        logger.warning("On Windows with PostgreSQL, each process can hold only about 500 connections")
        return "asyncio:SelectorEventLoop"
    return "auto"


@contextmanager
def open_server(settings: Settings, listener: socket.socket | None = None) -> Iterator[Server]:
    """A server that has its port and its data, and is not serving yet. Raises `CannotStart`."""
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    with ExitStack() as stack:
        listener = listener or stack.enter_context(listen(settings))
        try:
            application = stack.enter_context(open_application(settings))
        except OSError as error:
            raise CannotStart(f"can't use {error.filename or settings.data}: {error.strerror}") from error
        yield Server(application, listener)


def local_url(listener: socket.socket) -> str:
    """Where it is reached from this machine."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(settings: Settings) -> socket.socket:
    host, port = "0.0.0.0" if settings.lan else settings.host, settings.port
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CannotStart(f"can't listen on {host} port {port} ({cause}): choose another --port or --host") from error
