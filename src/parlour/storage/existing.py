"""For commands that work beside a running server: they take no lock, create nothing and migrate nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from parlour.settings import CannotStart
from parlour.storage.errors import first_line
from parlour.storage.postgres import postgres_engine, postgres_url, take_time, without_secrets
from parlour.storage.sqlite import WAIT_FOR_DISK


@contextmanager
def open_existing(where: Path | str) -> Iterator[Connection]:
    """A transaction in a database that Parlour has set up. On PostgreSQL it sees one snapshot. Raises `CannotStart`."""
    place = where if isinstance(where, Path) else postgres_url(where)
    name = place if isinstance(place, Path) else without_secrets(place)
    missing = CannotStart(f"there is no Parlour database at {name}: give the server's --data or --database")
    engine: Engine
    with ExitStack() as stack:
        if not isinstance(place, Path):
            engine = stack.enter_context(postgres_engine(place)).execution_options(isolation_level="REPEATABLE READ")
        elif place.is_file():
            engine = create_engine(URL.create("sqlite", database=str(place)), poolclass=NullPool, hide_parameters=True)
            event.listen(engine, "connect", lambda connection, _: connection.executescript(WAIT_FOR_DISK))
        else:
            raise missing
        try:
            with engine.begin() as connection:
                take_time(connection)
                if not inspect(connection).has_table("server_keys"):
                    raise missing
                yield connection
        except DBAPIError as error:
            raise CannotStart(f"can't use the database {name}: {first_line(error)}") from error
