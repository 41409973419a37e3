"""From a file's bytes to rows of text, however it was saved."""

import csv
import io
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from typing import Final, TypeAlias
from zipfile import ZipFile

from parlour.core import phrase

Row: TypeAlias = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""

_MOST_ROWS: Final = 20_000
_MOST_COLUMNS: Final = 200
_LONGEST_CELL: Final = 200  # a workbook can put one huge text into every cell at no cost
_MOST_UNPACKED_BYTES: Final = 10_000_000
_MOST_FAULTS_SHOWN: Final = 200


class Faults(Exception):
    """All that is wrong with a class list, one fault a line."""

    def __init__(self, *faults: str) -> None:
        more = len(faults) - _MOST_FAULTS_SHOWN
        self.lines = [*faults[:_MOST_FAULTS_SHOWN], *([phrase("and {more} more", more=more)] if more > 0 else [])]
        super().__init__("\n".join(self.lines))


def is_workbook(file: bytes) -> bool:
    return file.startswith(b"PK\x03\x04")


def text_of(file: bytes) -> str:
    try:
        return file.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = file.count(b"\n", 0, error.start) + 1
        raise Faults(
            phrase('row {line}: this is not UTF-8 text: save the file as "CSV UTF-8" or as .xlsx', line=line)
        ) from None


def tidied(text: str) -> str:
    """What looks the same is made the same: spacing, and accents however they were typed."""
    return unicodedata.normalize("NFC", " ".join(text[:_LONGEST_CELL].split()))


def csv_rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return list(_filled(reader))
    except csv.Error as error:
        raise Faults(phrase("row {line_num}: {error}", line_num=reader.line_num, error=error)) from None


def sheets(file: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by title."""
    from openpyxl import load_workbook  # slow to load, and most servers never need it

    try:
        # ZipFile never unpacks more than a member says that it holds.
        if sum(member.file_size for member in ZipFile(io.BytesIO(file)).infolist()) > _MOST_UNPACKED_BYTES:
            raise Faults(
                phrase(
                    "the workbook unpacks to more than {most:,} bytes: save the list as CSV", most=_MOST_UNPACKED_BYTES
                )
            )
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which are not read
        found = {}
        for sheet in load_workbook(io.BytesIO(file), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state them wrongly
                found[sheet.title] = list(_filled(sheet.iter_rows(values_only=True)))
    except Faults:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise Faults(phrase("this is not an .xlsx workbook that can be read: save it as that, or as CSV")) from None
    return found


def _filled(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS:
            raise Faults(phrase("the list has more than {most:,} rows, empty ones included", most=_MOST_ROWS))
        cells = [_text(value) for _, value in zip(range(_MOST_COLUMNS), row, strict=False)]
        if any(cells):
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else tidied(str(value))
