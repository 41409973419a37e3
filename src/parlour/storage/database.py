"""An open, migrated database."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import Connection, Engine, insert, select
from sqlalchemy.exc import DatabaseError, OperationalError

from parlour.settings import CannotStart
from parlour.storage.schema import migrate
from parlour.storage.sqlite import sqlite_engine
from parlour.storage.tables import server_keys

T = TypeVar("T")

_READERS = 4


class StorageUnavailable(Exception):
    """The database can't be used just now. Nothing was acknowledged, so the request may be sent again."""


class Database:
    def __init__(self, engine: Engine, readers: ThreadPoolExecutor) -> None:
        self._reading = engine
        self._writing = engine.execution_options(writes=True)
        self._readers = readers

    @classmethod
    @contextmanager
    def open(cls, file: Path, game_migrations: Iterable[Path] = ()) -> Iterator[Self]:
        with ExitStack() as stack:
            engine = stack.enter_context(sqlite_engine(file))
            try:
                with engine.begin() as connection:
                    migrate(connection, game_migrations)
            except DatabaseError as error:
                raise CannotStart(f"can't open the database {file}: {error.orig}") from error
            yield cls(engine, stack.enter_context(ThreadPoolExecutor(_READERS, "parlour-reader")))

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Blocks: for the writer's thread and for start-up. What it wrote is on disk when the block ends."""
        with _reporting_outages(), self._writing.begin() as connection:
            yield connection

    async def read(self, query: Callable[[Connection], T]) -> T:
        """Run a query on committed data, off the event loop."""

        def run() -> T:
            with _reporting_outages(), self._reading.connect() as connection:
                return query(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    def server_key(self, name: str) -> bytes:
        """A random key, made the first time that it is asked for."""
        with self.transaction() as connection:
            secret: bytes | None = connection.scalar(select(server_keys.c.secret).where(server_keys.c.name == name))
            if secret is None:
                secret = secrets.token_bytes(32)
                connection.execute(insert(server_keys).values(name=name, secret=secret))
            return secret


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise StorageUnavailable(str(error.orig)) from error
