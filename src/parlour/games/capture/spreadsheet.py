"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Final

TOKEN_COLUMNS: Final = ("team", "token", "uuid")

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TAKEN_AS_TEXT: Final = re.compile(
    rf"[\s'=+\-@].*|[\d.,:/%-]+(e[+-]?\d+|[ap]m?)?|\d+{_MONTH}\d*|{_MONTH}\d+|true|false|vrai|faux", re.I | re.S
)


def as_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """Text that would be read as a formula, number, date or truth value gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(_guarded, row) for row in rows)])
    return text.getvalue()


def from_csv(text: str) -> list[list[str]]:
    """The reverse, header included."""
    return [[cell.removeprefix("'") for cell in row] for row in csv.reader(io.StringIO(text, newline="")) if row]


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TAKEN_AS_TEXT.fullmatch(cell) else cell
