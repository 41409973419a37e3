"""Tells the database's own troubles from a request's."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DataError, DBAPIError, OperationalError

# A lock timeout, a deadlock, and a transaction that was idle too long: each is certain to have been rolled back.
_WORTH_REPEATING = ("55P03", "40P01", "25P03")
# PostgreSQL's classes for the connection, signing in, a rollback, resources, a shutdown and the system.
_OUTAGES = ("08", "28", "40", "53", "57", "58", *_WORTH_REPEATING)


class StorageUnavailable(Exception):
    """The database can't be used just now. Nothing was acknowledged, so the request may be sent again."""


class StorageBusy(StorageUnavailable):
    """This transaction and another node's were in each other's way. Nothing was written."""


def is_outage(error: Exception) -> bool:
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    if not isinstance(error, OperationalError):
        return False
    # Both drivers also call some faults of a statement operational: SQLite's does so for a mere syntax error.
    if sqlstate := getattr(error.orig, "sqlstate", None):
        return str(sqlstate).startswith(_OUTAGES)
    return getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR


def is_unstorable(error: BaseException) -> bool:
    """PostgreSQL refuses some values that SQLite takes: text with a NUL, or a number too large for its column."""
    return isinstance(error, DataError)


@contextmanager
def reporting_outages() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if not is_outage(error):
            raise
        is_busy = getattr(error.orig, "sqlstate", None) in _WORTH_REPEATING
        raise (StorageBusy if is_busy else StorageUnavailable)(first_line(error)) from error


def first_line(error: DBAPIError) -> str:
    return str(error.orig).partition("\n")[0]
