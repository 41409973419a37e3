"""A process for each player. They are started ahead of a match, because that takes longer than a round."""

import asyncio
import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random
from typing import NamedTuple, cast

from parlour.client import _http
from parlour.client._errors import ParlourError
from parlour.client.capture._bot import Bot, Fault, FaultLog, Seat
from parlour.client.capture._following import follow
from parlour.client.capture._ground import Ground
from parlour.client.capture._loading import load_bot

_IDLE, _ACTED = "idle", "acted"


class _Server(NamedTuple):
    url: str
    prefix: str
    token: str | None
    patience: float


class Processes:
    def __init__(self, server: _http.Connection, bot: type[Bot] | Path, faults: FaultLog) -> None:
        self._server = _Server(server.url, server.prefix, server.token, server.patience)
        self._bot, self._faults = bot, faults
        self._by_seat: dict[int, tuple[BaseProcess, Connection]] = {}

    async def start(self, count: int, first: int = 0) -> None:
        """Those that are missing, or have died."""
        context, started = multiprocessing.get_context("spawn"), []
        for number in range(first, count):
            if number not in self._by_seat or not self._by_seat[number][0].is_alive():
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(self._server, self._bot, number, theirs))
                process.start()
                theirs.close()
                self._by_seat[number] = process, ours
                started.append(ours)
        await self._until_idle(started, None)

    async def play(self, ground: Ground) -> None:
        """Each process waits for the first round by itself. Only then is it known whether more are needed."""
        ready = len(self._by_seat)
        await self.start(ready)
        self._send(ground, range(ready))
        await self.start(len((await ground.field()).players), first=ready)
        self._send(ground, range(ready, len(self._by_seat)))
        await self._until_idle([pipe for _, pipe in self._by_seat.values()], ground)

    def stop(self) -> None:
        for process, _ in self._by_seat.values():
            process.kill()
            process.join()
        self._by_seat.clear()

    def _send(self, ground: Ground, seats: range) -> None:
        for number in seats:
            with suppress(OSError):  # its death is noted when the pipe is read
                self._by_seat[number][1].send((ground.kind, ground.id))

    async def _until_idle(self, pipes: list[Connection], ground: Ground | None) -> None:
        busy, acted = set(pipes), set()
        while busy:
            for pipe in cast(list[Connection], await asyncio.to_thread(wait, list(busy), 0.5)):
                news = self._read(pipe)
                if news == _IDLE:
                    busy.remove(pipe)
                elif news == _ACTED:
                    acted.add(pipe)
            if ground and busy and acted >= busy:
                acted.clear()
                await ground.turn()

    def _read(self, pipe: Connection) -> object:
        try:
            news = pipe.recv()
        except (EOFError, OSError):
            self._faults.note(Fault("died", "A player's process died. He is back for the next match."))
            return _IDLE
        if isinstance(news, ParlourError):
            raise news
        if isinstance(news, Fault):
            self._faults.note(news)
        return news


def _serve(server: _Server, bot: type[Bot] | Path, number: int, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends its children
    with suppress(EOFError, ConnectionError):  # the parent is gone
        try:
            asyncio.run(_play(_http.Connection(*server), load_bot(bot) if isinstance(bot, Path) else bot, number, pipe))
        except ParlourError as error:
            pipe.send(error)


async def _play(server: _http.Connection, bot: type[Bot], number: int, pipe: Connection) -> None:
    async def have_acted() -> None:
        pipe.send(_ACTED)

    try:
        await server.send("GET", "/me")  # a first request costs as much as a whole round may have
        while True:
            pipe.send(_IDLE)
            ground = Ground(server, *await asyncio.to_thread(pipe.recv))
            await follow(ground, [Seat(bot, number, Random(), pipe.send)], have_acted)
    finally:
        await server.close()
