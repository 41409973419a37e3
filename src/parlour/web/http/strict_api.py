"""Parlour's own routes. Unlike the three APIs that it inherits, these are held to what they declare."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import wraps
from http import HTTPStatus
from typing import Any, Final, Generic, TypeVar

from msgspec import Struct

from parlour.core import Refusal, phrase
from parlour.web.http.api import Api, Handler
from parlour.web.http.call import Call
from parlour.web.http.replies import Problem, Response, json_reply

Caller = TypeVar("Caller")

PROBLEM_JSON: Final = "application/problem+json"

# Not from HTTPStatus, whose names differ between versions of Python.
_CODES: Final = {
    400: "bad-request",
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    409: "conflict",
    413: "too-large",
    429: "too-many-requests",
    503: "unavailable",
}


class ProblemDetails(Struct):
    """RFC 9457. `code` never changes, and `detail` is a sentence that names the cause."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def explain(error: Problem | Refusal, cause: str) -> Response:
    """What the rules refuse is a conflict with the state of things, and its reason is its code."""
    if isinstance(error, Refusal):
        status, code = 409, error.reason.name.lower().replace("_", "-")
    else:
        status, code = error.status, error.code or _CODES.get(error.status, "server-error")
    sentence = f"{cause[:1].upper()}{cause[1:]}{'' if cause.endswith(('.', '!', '?')) else '.'}"
    reply = json_reply(ProblemDetails("about:blank", HTTPStatus(status).phrase, status, code, sentence), status)
    reply.headers["Content-Type"] = PROBLEM_JSON
    if status == 401:
        reply.headers["WWW-Authenticate"] = "Bearer"
    return reply


@dataclass(frozen=True, slots=True)
class Guard(Generic[Caller]):
    """Who may call a route. `identify` raises a `Problem` for anyone else."""

    identify: Callable[[Call], Awaitable[Caller]]
    scheme: str | None = None
    """The name of its bearer token in the API's document."""
    description: str = ""


async def _nobody_in_particular(_call: Call) -> None:
    return None


ANYONE: Final = Guard(_nobody_in_particular)


@dataclass(kw_only=True)
class StrictApi(Api):
    prefix: str = ""
    explain: Callable[[Problem | Refusal, str], Response] = field(default=explain)
    error_shape: Any = ProblemDetails
    error_type: str = PROBLEM_JSON

    def guarded(
        self, method: str, path: str, guard: Guard[Caller], *, errors: tuple[int, ...] = (), **declared: Any
    ) -> Callable[[Callable[[Call, Caller], Awaitable[Response]]], Handler]:
        """`Api.route`, for a handler that gets its caller, and runs only once the caller and the body have passed."""
        auth = (guard.scheme,) if guard.scheme else ()
        self.schemes |= {name: {"type": "http", "scheme": "bearer", "description": guard.description} for name in auth}
        body, must_honour_key = declared.get("body"), declared.get("idempotent", method != "GET")

        def add(handler: Callable[[Call, Caller], Awaitable[Response]]) -> Handler:
            @wraps(handler)
            async def checked(call: Call) -> Response:
                caller = await guard.identify(call)
                if method != "GET":
                    call.body(body or _NoFields, optional=not body or declared.get("body_optional", False))
                    refuse_unknown(call.unknown_fields)
                reply = await handler(call, caller)
                if reply.status_code >= 400:  # a stored refusal
                    reply.headers["Content-Type"] = PROBLEM_JSON
                elif must_honour_key and not call.has_honoured_key:
                    raise RuntimeError(f"{method} {path} must write through `Call.move` or `Call.change`")
                return reply

            statuses = (*errors, *([401] if auth else []), *([400] if method != "GET" else []))
            return self.route(method, path, auth=auth, errors=statuses, **declared)(checked)

        return add


class _NoFields(Struct):
    pass


def refuse_unknown(fields: list[str]) -> None:
    if fields:
        named = ", ".join(f"`{name[:60]}`" for name in fields)
        raise Problem(400, phrase("there is no such field: {named}", named=named), code="unknown-field")
