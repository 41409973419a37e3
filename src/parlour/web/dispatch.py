"""Serves a game's API: every answer under its prefix, errors too, is in its shape and open to any origin."""

import logging
from asyncio import CancelledError
from typing import NoReturn

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.routing import BaseRoute, Match, NoMatchFound, compile_path
from starlette.types import Receive, Scope, Send

from parlour.core import Refusal
from parlour.storage import StorageUnavailable
from parlour.web.api import Api, Handler
from parlour.web.call import Call, address_of
from parlour.web.replies import Problem, Response
from parlour.web.services import Services

logger = logging.getLogger(__name__)

LARGEST_BODY = 1_000_000


class ApiRoute(BaseRoute):
    def __init__(self, api: Api, services: Services) -> None:
        self._api = api
        self._services = services
        handlers: dict[str, dict[str, Handler]] = {}
        for operation in api.operations:
            handlers.setdefault(operation.path.removesuffix("/"), {})[operation.method] = operation.handler
        # Fewest parameters first, so that /games/repartition is not taken for /games/{id}.
        self._paths = [(compile_path(path)[0], handlers[path]) for path in sorted(handlers, key=lambda p: p.count("{"))]
        self._app = CORSMiddleware(
            self._serve,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "Idempotent-Replayed"],
        )

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        ours = scope["type"] == "http" and f"{scope['path']}/".startswith(f"{self._api.prefix}/")
        return Match.FULL if ours else Match.NONE, {}

    def url_path_for(self, name: str, /, **path_params: object) -> NoReturn:
        raise NoMatchFound(name, path_params)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._answer(Request(scope, receive))
        except ClientDisconnect:
            return
        except Refusal as refusal:
            response = self._api.explain(refusal)
        except (Exception, CancelledError) as error:
            problem = _as_problem(error)
            response = self._api.explain(problem)
            response.headers.update(problem.headers)
        await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        self._services.limiter.spend(self._api.rate_limit, address_of(request))
        body = await _read_body(request)
        handler, parameters = self._find(request.method, request.scope["path"].removesuffix("/"))
        return await handler(Call(request, parameters, body, self._services, self._api.explain))

    def _find(self, method: str, path: str) -> tuple[Handler, dict[str, str]]:
        for pattern, handlers in self._paths:
            if found := pattern.fullmatch(path):
                if handler := handlers.get("GET" if method == "HEAD" else method):
                    return handler, found.groupdict()
                allowed = ", ".join(sorted(handlers))
                raise Problem(405, f"this route takes {allowed}, not {method}", {"Allow": allowed})
        raise Problem(404, "no such route: /docs lists them")


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= LARGEST_BODY:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                break
        else:
            return bytes(body)
    raise Problem(413, f"the body is larger than {LARGEST_BODY:,} bytes")


def _as_problem(error: BaseException) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, StorageUnavailable):
        return Problem(503, "the server can't reach its database: try again", {"Retry-After": "1"})
    if isinstance(error, CancelledError):
        return Problem(503, "the server is stopping: try again", {"Retry-After": "1"})
    logger.error("A request failed", exc_info=error)
    return Problem(500, "the server failed: its log has the cause")
