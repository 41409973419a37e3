"""The default database: one file, held by one server."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from parlour.settings import CannotStart

# On macOS, a plain fsync leaves the data in the drive's cache.
WAIT_FOR_DISK: Final = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"

# SQLite reuses its WAL from about 4 MB on, so only a very large transaction makes one that has to be cut back.
_WAL_BYTES: Final = 16 * 1024 * 1024
_COMPILED_STATEMENTS: Final = 512  # room for every size of each `Batch`


@contextmanager
def sqlite_engine(file: Path) -> Iterator[Engine]:
    # A second server would answer from its own memory of the matches and run every clock twice.
    # The system drops this lock with the process, also after `kill -9`.
    lock = FileLock(f"{file.resolve()}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotStart(f"another Parlour server is using {file}: stop it, or choose another --data") from None
    try:
        # It holds seeds and keys. SQLite gives its journal the same permissions.
        file.touch(mode=0o600)
        url = URL.create("sqlite", database=str(file))
        engine = create_engine(url, hide_parameters=True, connect_args={"cached_statements": _COMPILED_STATEMENTS})
        event.listen(engine, "connect", _configure)
        event.listen(engine, "begin", _begin)
        try:
            yield engine
        finally:
            engine.dispose()
    finally:
        lock.release()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Left to itself the driver begins too late for savepoints and for DDL to roll back.
    connection.isolation_level = None
    connection.executescript(
        f"PRAGMA journal_mode=WAL; PRAGMA journal_size_limit={_WAL_BYTES}; PRAGMA foreign_keys=ON; {WAIT_FOR_DISK}"
    )


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
