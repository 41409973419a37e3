"""The statements of every move. SQLAlchemy writes their SQL once, and the driver gets their values as they are."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, Table, bindparam, insert


class Prepared:
    """Its values are text, integers, bytes and None, which no driver needs converted."""

    def __init__(self, statement: ClauseElement, *names: str) -> None:
        """`names` are its parameters, in the order in which they stand in its SQL."""
        self._names = names
        self._statement = statement
        self._sql: dict[str, str] = {}

    def run(self, connection: Connection, rows: Sequence[tuple[object, ...]]) -> None:
        dialect = connection.dialect
        if dialect.name not in self._sql:
            self._sql[dialect.name] = self._compile(type(dialect))
        connection.exec_driver_sql(self._sql[dialect.name], list(rows))

    def _compile(self, dialect: type[Dialect]) -> str:
        style = "qmark" if dialect.name == "sqlite" else "format"
        compiled: Any = self._statement.compile(dialect=dialect(paramstyle=style))  # type: ignore[call-arg]
        assert tuple(compiled.positiontup) == self._names, compiled.positiontup
        return str(compiled)


def prepared_insert(table: Table, *, without: str = "") -> Prepared:
    """A row has the table's columns, in their order."""
    names = [column.name for column in table.columns if column.name != without]
    return Prepared(insert(table).values({name: bindparam(name) for name in names}).inline(), *names)
