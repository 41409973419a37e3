"""Shrinks a SQLite database. That rewrites the whole file, so it is a command and never the server's work."""

import sqlite3
from contextlib import closing
from pathlib import Path

from parlour.settings import CannotStart
from parlour.storage.sqlite import sqlite_engine


def compact(file: Path) -> tuple[int, int]:
    """Returns the bytes that it took before, and takes now. Raises `CannotStart`, and then nothing is lost."""
    if not file.is_file():
        raise CannotStart(f"there is no Parlour database at {file}: give the server's --data")
    try:
        before = _size(file)
        # The driver's own connection, since VACUUM can't run in a transaction.
        with sqlite_engine(file) as engine, closing(engine.raw_connection()) as connection:
            connection.cursor().execute("VACUUM")
        return before, _size(file)
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"can't compact {file}: {error}") from error


def _size(file: Path) -> int:
    return sum(part.stat().st_size for part in (file, Path(f"{file}-wal")) if part.exists())
