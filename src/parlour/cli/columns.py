"""Rows printed in columns."""

from typing import Any

import click


def show_table(header: list[str], rows: list[list[Any]]) -> None:
    """Numbers to the right, and text to the left."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(header, *rows, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in (rows or [header])[0]]
    for row in (header, *rows):
        line = "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True))
        click.secho(line.rstrip(), bold=row is header)
