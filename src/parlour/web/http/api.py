"""A game's routes, each declared once for both the router and the OpenAPI document."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from parlour.core import Refusal
from parlour.web.http.call import Call
from parlour.web.http.rate_limits import RateLimit
from parlour.web.http.replies import JSON, Problem, Response

Handler: TypeAlias = Callable[[Call], Awaitable[Response]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Operation:
    method: str
    path: str
    handler: Handler
    answers: Mapping[int, Any]
    errors: tuple[int, ...]
    auth: tuple[str, ...]
    parameters: Mapping[str, Any]
    query: Any
    body: Any
    body_optional: bool
    example: object
    idempotent: bool


@dataclass(kw_only=True)
class Api:
    title: str
    description: str
    prefix: str
    explain: Callable[[Problem | Refusal, str], Response]
    """Writes any error in this game's shape. It gets the cause too, in the language that the caller reads."""
    error_shape: Any
    error_type: str = JSON
    rate_limit: RateLimit
    """For all calls from one address."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """The type of each path parameter, for the document. Routes get them as text."""
    schemes: dict[str, Mapping[str, str]] = field(default_factory=dict)
    """OpenAPI security schemes, under names that no other game uses."""
    operations: list[Operation] = field(default_factory=list)

    def route(
        self,
        method: str,
        path: str,
        *,
        answers: Mapping[int, Any],
        errors: tuple[int, ...] = (),
        auth: tuple[str, ...] = (),
        parameters: Mapping[str, Any] | None = None,
        query: Any = None,
        body: Any = None,
        body_optional: bool = False,
        example: object = None,
        idempotent: bool | None = None,
    ) -> Callable[[Handler], Handler]:
        """Add a route. The handler's docstring describes it; the other arguments say what the handler does.

        `answers` maps a status to its body: a type, `None`, or a media type such as "image/svg+xml".
        `errors` are the statuses that have the game's error shape, beyond the 413, 429 and 503 of every route.
        `auth` names the schemes of which one is needed. `example` is a body that works.
        Every route but a GET writes through `Call.move` or `Call.change`, unless it says that it is not `idempotent`.
        """

        def add(handler: Handler) -> Handler:
            self.operations.append(
                Operation(
                    method=method,
                    path=self.prefix + path,
                    handler=handler,
                    answers=answers,
                    errors=errors,
                    auth=auth,
                    parameters={**self.parameters, **(parameters or {})},
                    query=query,
                    body=body,
                    body_optional=body_optional,
                    example=example,
                    idempotent=method != "GET" if idempotent is None else idempotent,
                )
            )
            return handler

        return add
