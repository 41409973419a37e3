"""An open, migrated database."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from sqlalchemy import Connection, Engine, insert, select
from sqlalchemy.exc import DBAPIError

from parlour.settings import CannotStart
from parlour.storage.errors import first_line, reporting_outages
from parlour.storage.postgres import EVICT_STALLED, postgres_engine, postgres_url, set_up_alone, without_secrets
from parlour.storage.schema import migrate
from parlour.storage.sqlite import sqlite_engine
from parlour.storage.tables import server_keys

if TYPE_CHECKING:
    from parlour.storage.notifier import PgNotifier

T = TypeVar("T")

_READERS = 4


class Database:
    def __init__(self, engine: Engine, readers: ThreadPoolExecutor) -> None:
        # Each of PostgreSQL's statements sees what is committed, so a transaction would only add two round trips.
        is_shared = engine.dialect.name == "postgresql"
        self._reading = engine.execution_options(isolation_level="AUTOCOMMIT") if is_shared else engine
        self._engine = engine
        self._writing = engine.execution_options(writes=True)
        self._readers = readers

    @classmethod
    @contextmanager
    def open(cls, where: Path | str, game_migrations: Iterable[Path] = ()) -> Iterator[Self]:
        """A SQLite file, or a PostgreSQL URL. Raises `CannotStart`."""
        with ExitStack() as stack:
            place = where if isinstance(where, Path) else postgres_url(where)
            engine = stack.enter_context(sqlite_engine(place) if isinstance(place, Path) else postgres_engine(place))
            try:
                with engine.begin() as connection:
                    set_up_alone(connection)
                    migrate(connection, game_migrations)
            except DBAPIError as error:
                name = place if isinstance(place, Path) else without_secrets(place)
                raise CannotStart(f"can't open the database {name}: {first_line(error)}") from error
            yield cls(engine, stack.enter_context(ThreadPoolExecutor(_READERS, "parlour-reader")))

    @property
    def is_shared(self) -> bool:
        """Whether other nodes may be using it."""
        return self._reading.dialect.name == "postgresql"

    def notifier(self) -> "PgNotifier | None":
        if not self.is_shared:
            return None
        from parlour.storage.notifier import PgNotifier  # its driver is optional

        return PgNotifier(self._engine)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Blocks: for the writer's thread and for start-up. What it wrote is on disk when the block ends."""
        with reporting_outages(), self._writing.begin() as connection:
            yield connection

    def evict_stalled(self) -> None:
        """Blocks. End the transactions of nodes that have stopped talking, which frees their rows."""
        with reporting_outages(), self._reading.connect() as connection:
            connection.exec_driver_sql(EVICT_STALLED)

    async def read(self, query: Callable[[Connection], T]) -> T:
        """Run a query on committed data, off the event loop."""

        def run() -> T:
            with reporting_outages(), self._reading.connect() as connection:
                return query(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    def server_key(self, name: str) -> bytes:
        """A random key, made the first time that it is asked for."""
        with self.transaction() as connection:
            set_up_alone(connection)
            secret: bytes | None = connection.scalar(select(server_keys.c.secret).where(server_keys.c.name == name))
            if secret is None:
                secret = secrets.token_bytes(32)
                connection.execute(insert(server_keys).values(name=name, secret=secret))
            return secret
