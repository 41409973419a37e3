"""`--workers`: several nodes on one machine, which share one listening socket."""

import logging
import multiprocessing
import signal
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Final, TypeAlias

from parlour.settings import CannotStart, Settings
from parlour.workers import die_with_parent

OnReady: TypeAlias = Callable[[list[str]], None]
"""Gets the names of the games that are plugged in."""

Serve: TypeAlias = Callable[[Settings, socket.socket, OnReady], None]
"""A module's function that runs one node until a signal stops it, and calls back when it is ready."""

logger = logging.getLogger(__name__)

_GRACE_SECONDS: Final = 1.6
_RETRY_SECONDS: Final = 1


def supervise(serve: Serve, settings: Settings, listener: socket.socket, on_ready: OnReady) -> None:
    """Keep the workers running until Ctrl-C or SIGTERM. Raises `CannotStart` if one fails the first time."""
    signals = _Signals()
    children: list[_Child] = []
    try:
        children.extend(_Child(serve, settings, listener) for _ in range(settings.workers))
        games = [child.wait_until_ready(signals) for child in children]
        on_ready(games[0])
        while True:
            ended = signals.wait([child.process.sentinel for child in children])
            for number, child in enumerate(children):
                if child.process.sentinel in ended:
                    child.process.join()
                    logger.error("A worker ended with code %s, and another is starting", child.process.exitcode)
                    children[number] = _Child(serve, settings, listener)
                    try:
                        children[number].wait_until_ready(signals)
                    except CannotStart as error:
                        logger.error("A worker could not start: %s", error)
                        signals.wait([], _RETRY_SECONDS)
    finally:
        _stop(children)


class _Signals:
    """Ctrl-C and SIGTERM interrupt only a wait, and never the start or the stop of a worker."""

    def __init__(self) -> None:
        self._heard, tell = multiprocessing.Pipe(duplex=False)
        for stopping in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopping, lambda *_: tell.send(None))

    def wait(self, sources: Sequence[Connection | int], seconds: float | None = None) -> Sequence[object]:
        ready = wait([self._heard, *sources], seconds)
        if self._heard in ready:
            raise KeyboardInterrupt
        return ready


class _Child:
    def __init__(self, serve: Serve, settings: Settings, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self._report, theirs = context.Pipe(duplex=False)
        with theirs:
            self.process = context.Process(target=_work, args=(serve, settings, listener, theirs), name="parlour-node")
            self.process.start()

    def wait_until_ready(self, signals: _Signals) -> list[str]:
        signals.wait([self._report])
        try:
            report: list[str] | str = self._report.recv()
        except EOFError:
            report = "a worker ended as it was starting"
        if isinstance(report, str):
            raise CannotStart(report)
        return report


def _work(serve: Serve, settings: Settings, listener: socket.socket, report: Connection) -> None:
    threading.Thread(target=die_with_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            serve(settings, listener, report.send)
    except CannotStart as error:
        report.send(str(error))


def _stop(children: list[_Child]) -> None:
    for child in children:
        child.process.terminate()
    give_up_at = time.monotonic() + _GRACE_SECONDS
    for child in children:
        child.process.join(max(give_up_at - time.monotonic(), 0))
        child.process.kill()
        child.process.join()
