"""The results so far, on disk, so that a series that was stopped goes on where it was."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from platformdirs import user_cache_path

from parlour.client import ParlourError
from parlour.series.plan import GameResult

_NAME: Final = "results.jsonl"


class Progress:
    """In the transcripts' folder. Without one it is in the user's cache, until the series is complete."""

    def __init__(self, series: object, out: Path | None) -> None:
        digest = hashlib.sha256(msgspec.json.encode(series, order="sorted")).hexdigest()[:32]
        self._heading = msgspec.json.encode({"series": digest})
        self._is_kept = out is not None
        self._file = out / _NAME if out else user_cache_path("parlour", appauthor=False) / "series" / f"{digest}.jsonl"

    def read(self) -> dict[int, GameResult]:
        heading, *lines = (self._file.read_bytes() if self._file.exists() else b"").splitlines() or [self._heading]
        if heading != self._heading:
            cause = "holds another series, or one of an agent that has changed since"
            raise ParlourError(f"{self._file.parent} {cause}: give --out another folder")
        results = []
        for line in lines:
            with suppress(msgspec.DecodeError):  # it was cut off, and is played again
                results.append(msgspec.json.decode(line, type=GameResult))
        return {result.number: result for result in results}

    def noting(self, results: Iterable[GameResult]) -> Iterator[GameResult]:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("ab", buffering=0) as file:
            if file.tell() == 0:
                file.write(self._heading + b"\n")
            elif not self._file.read_bytes().endswith(b"\n"):
                file.write(b"\n")
            for result in results:
                file.write(msgspec.json.encode(result) + b"\n")
                yield result

    def finish(self) -> None:
        if not self._is_kept:
            self._file.unlink(missing_ok=True)
