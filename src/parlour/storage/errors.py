"""Tells the database's own troubles from a request's."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, OperationalError

_LOCK_TIMEOUT_OR_DEADLOCK = ("55P03", "40P01")


class StorageUnavailable(Exception):
    """The database can't be used just now. Nothing was acknowledged, so the request may be sent again."""


class StorageBusy(StorageUnavailable):
    """Another node has a row that this transaction needs. Nothing was written."""


def is_outage(error: Exception) -> bool:
    return isinstance(error, OperationalError) or (isinstance(error, DBAPIError) and error.connection_invalidated)


@contextmanager
def reporting_outages() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if not is_outage(error):
            raise
        is_busy = getattr(error.orig, "sqlstate", None) in _LOCK_TIMEOUT_OR_DEADLOCK
        raise (StorageBusy if is_busy else StorageUnavailable)(first_line(error)) from error


def first_line(error: DBAPIError) -> str:
    return str(error.orig).partition("\n")[0]
