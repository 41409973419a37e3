"""How nodes hear of each other's commits: PostgreSQL's LISTEN and NOTIFY.

Notices come in the order of their commits. So once a node has heard a notice that it sent to itself, it has heard of
everything that was committed before, and what it still has in memory is current. That is `catch_up`.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from itertools import count
from typing import Any, Final

import psycopg
from sqlalchemy import Connection, Engine

from parlour.storage.errors import StorageUnavailable
from parlour.storage.postgres import NODE_IS_UP

logger = logging.getLogger(__name__)

_CHANNEL: Final = "parlour"
_PATIENCE_SECONDS: Final = 3
_RETRY_SECONDS: Final = 0.25
_HEARTBEAT_SECONDS: Final = 5
_AWAY: Final = "there is no connection to it"


class PgNotifier:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._own_channel = f"parlour_{secrets.token_hex(8)}"
        self._is_connected = False
        self._has_tried = asyncio.Event()
        self._is_wanted = asyncio.Event()
        self._echoed = asyncio.Event()
        self._waiting: list[asyncio.Future[None]] = []
        self._task: asyncio.Task[None] | None = None

    @staticmethod
    def post(connection: Connection, notice: str) -> None:
        """Under 8,000 bytes. Every node hears it, this one too, if the transaction is committed."""
        connection.exec_driver_sql(f"SELECT pg_notify('{_CHANNEL}', %s)", (notice,))

    async def start(self, hear: Callable[[str], None], connected: Callable[[bool], None]) -> None:
        """`connected` says that notices may have been missed, and whether no other node is up."""
        self._task = asyncio.create_task(self._stay_connected(hear, connected))
        await self._has_tried.wait()

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task], timeout=0.5)

    async def catch_up(self) -> None:
        """All who call during one round trip share the next."""
        if not self._is_connected:
            raise StorageUnavailable(_AWAY)
        self._waiting.append(asyncio.get_running_loop().create_future())
        self._is_wanted.set()
        await self._waiting[-1]

    async def _stay_connected(self, hear: Callable[[str], None], connected: Callable[[bool], None]) -> None:
        for failures in count():
            try:
                async with await self._connect() as listener, await self._connect() as sender:
                    await listener.execute(f"LISTEN {_CHANNEL}; LISTEN {self._own_channel}")
                    is_alone = await _register_node(listener)
                    self._engine.dispose()  # the pool's connections went when the last one of these did
                    connected(is_alone)
                    if failures:
                        logger.info("The database is available again")
                    self._is_connected = True
                    self._has_tried.set()
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._listen(listener, hear))
                        both.create_task(self._echo(sender))
            except* Exception as errors:  # whatever it was, a node that stopped trying would never serve again
                if self._is_connected or not failures:
                    logger.error("The database is unavailable: %s", str(errors.exceptions[0]) or "it does not answer")
            finally:
                self._hang_up()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _connect(self) -> psycopg.AsyncConnection[Any]:
        _, parameters = self._engine.dialect.create_connect_args(self._engine.url)
        return await psycopg.AsyncConnection.connect(autocommit=True, **parameters)

    async def _listen(self, listener: psycopg.AsyncConnection[Any], hear: Callable[[str], None]) -> None:
        async for notice in listener.notifies():
            if notice.channel == _CHANNEL:
                hear(notice.payload)
            else:
                self._echoed.set()

    async def _echo(self, sender: psycopg.AsyncConnection[Any]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Also unasked, or an idle node with open streams would never learn that its connection is dead.
            heartbeat = loop.call_later(_HEARTBEAT_SECONDS, self._is_wanted.set)
            await self._is_wanted.wait()
            heartbeat.cancel()
            self._is_wanted.clear()
            self._echoed.clear()
            asking = len(self._waiting)
            # Callers are let go on time, since cancelling a query to a database that is frozen takes long too.
            alarm = loop.call_later(_PATIENCE_SECONDS, self._hang_up)
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await sender.execute(f"NOTIFY {self._own_channel}")
                    await self._echoed.wait()
            finally:
                alarm.cancel()
            answered, self._waiting = self._waiting[:asking], self._waiting[asking:]
            for caller in answered:
                if not caller.done():
                    caller.set_result(None)
            if not self._is_connected:
                raise TimeoutError

    def _hang_up(self) -> None:
        self._is_connected = False
        self._has_tried.set()
        waiting, self._waiting = self._waiting, []
        for caller in waiting:
            if not caller.done():
                caller.set_exception(StorageUnavailable(_AWAY))


async def _register_node(connection: psycopg.AsyncConnection[Any]) -> bool:
    """Take the lock that all running nodes share, and return whether no other node has it."""
    # In one statement, so that a node which freezes here can't keep the others out.
    asked = await connection.execute(
        f"SELECT pg_try_advisory_xact_lock({NODE_IS_UP}), pg_advisory_lock_shared({NODE_IS_UP})"
    )
    return bool((await asked.fetchall())[0][0])
