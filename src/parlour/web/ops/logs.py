"""The server's log, which holds nothing that a caller sent.

A Minesweeper's id looks like any word, so secrets can't be filtered out. They are never put in: a request is named by
its route's pattern, and an exception by its type and its frames, since its message may quote any value.
"""

import logging
import re
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy.exc import DBAPIError


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_TextLines() if sys.stderr.isatty() else JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("parlour").setLevel(logging.INFO)
    logging.captureWarnings(True)


def fields(**values: object) -> dict[str, object]:
    """For a log call's `extra`."""
    return {"fields": values}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return msgspec.json.encode(_entry(record)).decode()


class _TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        head = [entry.pop(name) for name in ("time", "level", "message")]
        errors = entry.pop("errors", ())
        lines = [" ".join([*head, *(f"{name}={value}" for name, value in entry.items())])]
        for error in errors:
            lines += [f"  {error['type']} {error['detail']}", *(f"    {frame}" for frame in error["frames"])]
        return "\n".join(lines)


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    message = record.getMessage()
    if record.name == "asyncio":  # it goes on to quote a callback's arguments, or a task's result
        message = re.split(r"[\n(<]", message)[0]
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": message.strip(),
        **getattr(record, "fields", {}),
    }
    if record.exc_info and record.exc_info[1]:
        entry["errors"] = [_described(error) for error in _with_causes(record.exc_info[1], set())]
    return entry


def _with_causes(error: BaseException, seen: set[int]) -> Iterator[BaseException]:
    if id(error) not in seen:
        seen.add(id(error))
        yield error
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        for cause in filter(None, (*members, error.__cause__ or error.__context__)):
            yield from _with_causes(cause, seen)


def _described(error: BaseException) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "type": type(error).__qualname__,
        "detail": _detail(error),
        "frames": [f"{frame.filename}:{frame.lineno} in {frame.name}: {frame.line}" for frame in frames],
    }


def _detail(error: BaseException) -> str:
    """The parts of an error that never hold a value. PostgreSQL's message does: it quotes the key that clashed."""
    if isinstance(error, DBAPIError):
        code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", "")
        return f"{code} in {error.statement}"
    if isinstance(error, OSError):
        return error.strerror or ""
    if isinstance(error, AttributeError | NameError | ImportError):
        return error.name or ""
    return ""
