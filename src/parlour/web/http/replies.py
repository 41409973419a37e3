"""Answers, and the errors that are the same in every game."""

from collections.abc import Mapping

import msgspec
from starlette.responses import Response

__all__ = ["Problem", "Response", "empty_reply", "json_reply"]

JSON = "application/json"


class Problem(Exception):
    """An HTTP error. The API that was called writes it in its own shape. `code` tells programs more than its status."""

    def __init__(self, status: int, cause: str, headers: Mapping[str, str] | None = None, *, code: str = "") -> None:
        super().__init__(status, cause)
        self.status = status
        self.cause = cause
        self.code = code
        self.headers = headers or {}


def json_reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type=JSON)


def empty_reply(status: int = 204) -> Response:
    return Response(status_code=status)
