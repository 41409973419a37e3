"""Gives the routes that belong to no game what a `Dispatcher` gives the others."""

from time import perf_counter
from typing import NoReturn

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Match, Mount, NoMatchFound, Route
from starlette.types import Message, Receive, Scope, Send

from parlour.web.http.security import SECURITY_HEADERS
from parlour.web.ops.traffic import ANY_METHOD, RouteName, Traffic

# Browsers ask again each time, and get 304, so that a page never runs an older release's script.
_HEADERS = {**SECURITY_HEADERS, "Cache-Control": "no-cache"}


class OwnRoute(BaseRoute):
    """Adds the security headers that the answer lacks, and notes it in the metrics and the log."""

    def __init__(self, route: Route | Mount, traffic: Traffic) -> None:
        self.name = RouteName("GET", route.path if isinstance(route, Route) else f"{route.path}/{{file}}")
        self._route = route
        self._traffic = traffic

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return self._route.matches(scope)

    def url_path_for(self, name: str, /, **path_params: object) -> NoReturn:
        raise NoMatchFound(name, path_params)

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()
        name = self.name if scope["method"] in ("GET", "HEAD") else self.name._replace(method=ANY_METHOD)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for header, value in _HEADERS.items():
                    headers.setdefault(header, value)
                self._traffic.answered(scope, name, message["status"], began)
            await send(message)

        try:
            await self._route.handle(scope, receive, send_with_headers)
        except HTTPException as error:  # how Starlette says "no such file" and "no such method"
            refusal = PlainTextResponse(error.detail, error.status_code, error.headers)
            await refusal(scope, receive, send_with_headers)
