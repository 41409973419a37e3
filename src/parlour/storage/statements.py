"""The statements of every move. Each takes many rows at once, and the driver gets their values as they are."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Final

from sqlalchemy import Connection, Row, Table

_MOST_ROWS: Final = 32
"""Each number of rows makes another statement, and the driver keeps only so many compiled."""


class Batch:
    """SQL with `{rows}` after its VALUES. The values are text, integers, bytes and None, which need no conversion.

    SQLite's `executemany` releases the GIL several times a row, and a busy event loop is slow to give it back.
    """

    def __init__(self, sql: str) -> None:
        self._sql = sql

    def run(self, connection: Connection, rows: Sequence[tuple[object, ...]]) -> list[Row[*tuple[Any, ...]]]:
        """What it selects, if anything."""
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        found: list[Row[*tuple[Any, ...]]] = []
        for start in range(0, len(rows), _MOST_ROWS):
            some = rows[start : start + _MOST_ROWS]
            marks = ", ".join([f"({', '.join([mark] * len(some[0]))})"] * len(some))
            result = connection.exec_driver_sql(self._sql.format(rows=marks), tuple(chain.from_iterable(some)))
            if result.returns_rows:
                found += result.all()
        return found


def batch_insert(table: Table, *, without: str = "") -> Batch:
    """A row has the table's columns, in their order."""
    names = ", ".join(f'"{column.name}"' for column in table.columns if column.name != without)
    return Batch(f"INSERT INTO {table.name} ({names}) VALUES {{rows}}")
