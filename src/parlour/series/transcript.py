"""A folder of transcripts: JSON Lines for programs, and pages that open with no server."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from parlour.kit.guide import as_data
from parlour.series.plan import GameResult


def stem_of(number: int) -> str:
    return f"game-{number + 1:04}"


def write_game(folder: Path, number: int, lines: Sequence[dict[str, Any]]) -> None:
    (folder / f"{stem_of(number)}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(lines))
    start, *events, end = as_data(lines)
    _write(
        folder / f"{stem_of(number)}.html",
        "game.html",
        number=number + 1,
        start=start,
        events=events,
        outcome=end["outcome"],
    )


def write_index(folder: Path, summary: dict[str, Any], results: Sequence[GameResult]) -> None:
    (folder / "summary.json").write_bytes(msgspec.json.format(msgspec.json.encode(summary)) + b"\n")
    _write(folder / "index.html", "index.html", summary=summary, results=results, stem_of=stem_of)


def _write(file: Path, template: str, **context: object) -> None:
    file.write_text(_environment().get_template(template).render(context), encoding="utf-8")


@cache
def _environment() -> Environment:
    loader = PackageLoader("parlour.series")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
