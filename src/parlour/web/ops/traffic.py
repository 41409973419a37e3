"""Notes each answer in the metrics and, if it is on, the access log."""

import logging
from time import perf_counter
from typing import Final, NamedTuple

from starlette.types import Scope

from parlour.web.ops.logs import fields
from parlour.web.ops.metrics import Metrics

logger = logging.getLogger("parlour.access")

ANY_METHOD: Final = "*"


class RouteName(NamedTuple):
    """As the source has it. The path that was asked for can hold a secret."""

    method: str
    pattern: str


class Traffic:
    def __init__(self, metrics: Metrics, *, is_logged: bool) -> None:
        self._series = metrics.requests
        self._is_logged = is_logged

    def answered(self, scope: Scope, route: RouteName, status: int, began: float) -> None:
        seconds = perf_counter() - began
        self._series(*route, status).observe(seconds)
        if self._is_logged:
            request = {"address": address_in(scope), "method": scope["method"], "route": route.pattern}
            logger.info("Answered", extra=fields(**request, status=status, ms=round(seconds * 1000, 2)))


def address_in(scope: Scope) -> str:
    client = scope["client"]
    return str(client[0]) if client else "unknown"
