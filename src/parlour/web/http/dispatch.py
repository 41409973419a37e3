"""Serves all that is under one prefix, a game's API or its pages, with every error in that one's own shape."""

import logging
from asyncio import CancelledError
from collections.abc import Callable, Iterable
from re import Pattern
from time import perf_counter
from typing import NoReturn, Self
from urllib.parse import quote

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.routing import BaseRoute, Match, NoMatchFound, compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from parlour.core import Refusal, phrase
from parlour.storage import StorageUnavailable
from parlour.storage.errors import is_unstorable
from parlour.web.http.api import Api, Handler
from parlour.web.http.call import Call
from parlour.web.http.credentials import RENEWED_TOKEN
from parlour.web.http.idempotency import REPLAYED
from parlour.web.http.rate_limits import RateLimit
from parlour.web.http.replies import Problem, Response
from parlour.web.ops.logs import fields
from parlour.web.ops.traffic import ANY_METHOD, RouteName, address_in
from parlour.web.services import Services
from parlour.workers import WorkersUnavailable

logger = logging.getLogger(__name__)

LARGEST_BODY = 1_000_000
_UNKNOWN_FIELDS = "Unknown-Fields"


class Dispatcher(BaseRoute):
    def __init__(
        self,
        prefix: str,
        routes: Iterable[tuple[str, str, Handler]],
        explain: Callable[[Request, Problem | Refusal, str], Response],
        rate_limit: RateLimit,
        services: Services,
        *,
        needs_database: bool = True,
    ) -> None:
        self._needs_database = needs_database
        self._write_error = explain
        self._rate_limit = rate_limit
        self._services = services
        handlers: dict[str, dict[str, tuple[RouteName, Handler]]] = {}
        for method, path, handler in routes:
            handlers.setdefault(path.removesuffix("/"), {})[method] = RouteName(method, path), handler
        # Fewest parameters first, so that /games/repartition is not taken for /games/{id}.
        self._paths_by_depth: dict[int, list[tuple[Pattern[str], dict[str, tuple[RouteName, Handler]]]]] = {}
        for path in sorted(handlers, key=lambda path: path.count("{")):
            self._paths_by_depth.setdefault(path.count("/"), []).append((compile_path(path)[0], handlers[path]))
        self.names = [name for by_method in handlers.values() for name, _ in by_method.values()]
        # Without a prefix, it has all that begins as one of its routes does.
        self._prefixes = (f"{prefix}/",) if prefix else tuple({f"/{path.split('/')[1]}/" for path in handlers})
        self._unrouted = RouteName(ANY_METHOD, f"{prefix}/*")
        self._serve_browser: ASGIApp = self._serve

    @classmethod
    def of_api(cls, api: Api, services: Services) -> Self:
        """An API is open to any origin, on errors too."""
        routes = [(operation.method, operation.path, operation.handler) for operation in api.operations]
        dispatcher = cls(
            api.prefix, routes, lambda _request, error, cause: api.explain(error, cause), api.rate_limit, services
        )
        dispatcher._serve_browser = CORSMiddleware(
            dispatcher._serve,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After", REPLAYED, RENEWED_TOKEN, _UNKNOWN_FIELDS],
        )
        return dispatcher

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        ours = scope["type"] == "http" and f"{scope['path']}/".startswith(self._prefixes)
        return Match.FULL if ours else Match.NONE, {}

    def url_path_for(self, name: str, /, **path_params: object) -> NoReturn:
        raise NoMatchFound(name, path_params)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Without an Origin, the middleware would only add a Vary to an answer that no cache keeps.
        serve = self._serve_browser if b"origin" in dict(scope["headers"]) else self._serve
        await serve(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, request, route, services = perf_counter(), Request(scope, receive), self._unrouted, self._services
        call = None
        try:
            services.limiter.spend(self._rate_limit, address_in(scope))
            headers = dict(scope["headers"])
            body = await _read_body(request, headers)
            (route, handler), parameters = self._find(request.method, scope["path"].removesuffix("/"))
            if self._needs_database:
                await services.referee.catch_up()
            call = Call(request, headers, parameters, body, services, self._explain)
            response = await handler(call)
        except ClientDisconnect:
            return
        except Refusal as refusal:
            response = self._explain(request, refusal)
        except (Exception, CancelledError) as error:
            problem = _as_problem(error, route)
            response = self._explain(request, problem)
            response.headers.update(problem.headers)
        if call and call.reply_headers:
            response.headers.update(call.reply_headers)
        if call and call.unknown_fields:
            response.headers[_UNKNOWN_FIELDS] = ", ".join(quote(name[:60], safe="") for name in call.unknown_fields)
        services.traffic.answered(scope, route, response.status_code, began)
        await response(scope, receive, send)

    def _explain(self, request: Request, error: Problem | Refusal) -> Response:
        return self._write_error(request, error, self._services.translations.for_caller(request, error.cause))

    def _find(self, method: str, path: str) -> tuple[tuple[RouteName, Handler], dict[str, str]]:
        for pattern, handlers in self._paths_by_depth.get(path.count("/"), ()):
            if found := pattern.fullmatch(path):
                if routed := handlers.get("GET" if method == "HEAD" else method):
                    return routed, found.groupdict()
                allowed = ", ".join(sorted(handlers))
                raise Problem(
                    405,
                    phrase("this route takes {allowed}, not {method}", allowed=allowed, method=method),
                    {"Allow": allowed},
                )
        raise Problem(404, "no such route: /docs lists them")


async def _read_body(request: Request, headers: dict[bytes, bytes]) -> bytes:
    announced, body = int(headers.get(b"content-length", 0)), bytearray()
    if not announced and b"transfer-encoding" not in headers:
        return b""
    if announced <= LARGEST_BODY:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                break
        else:
            return bytes(body)
    raise Problem(413, phrase("the body is larger than {most:,} bytes", most=LARGEST_BODY))


def _as_problem(error: BaseException, route: RouteName) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, StorageUnavailable):
        return Problem(503, "the server can't reach its database: try again", {"Retry-After": "1"})
    if is_unstorable(error):
        return Problem(400, "the request has a NUL character or a number that is too large for the database")
    if isinstance(error, WorkersUnavailable):
        return Problem(503, phrase("{error}: try again", error=error.args[0]), {"Retry-After": "2"})
    if isinstance(error, CancelledError):
        return Problem(503, "the server is stopping: try again", {"Retry-After": "1"})
    logger.error("A request failed", exc_info=error, extra=fields(method=route.method, route=route.pattern))
    return Problem(500, "the server failed: its log has the cause")
