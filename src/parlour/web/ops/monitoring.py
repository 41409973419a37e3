"""/metrics, for the admin."""

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request

from parlour.core import Refusal
from parlour.web.http.call import Call
from parlour.web.http.dispatch import Dispatcher
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.replies import Problem, Response, json_reply
from parlour.web.services import Services

_SCRAPES = per_minute(600, "calls to /metrics")


def metrics_route(services: Services) -> Dispatcher:
    metrics = services.metrics
    services.referee.report_to(metrics)
    metrics.streams.set_function(services.limiter.streams.total)
    metrics.waits.set_function(services.limiter.waits.total)

    async def scrape(call: Call) -> Response:
        _scheme, token = call.authorization
        if not token or not call.is_admin(token):
            cause = "send the admin token as `Authorization: Bearer <token>`"
            raise Problem(401, cause, {"WWW-Authenticate": "Bearer"})
        return Response(metrics.exposition(), headers={"Cache-Control": "no-store"}, media_type=CONTENT_TYPE_LATEST)

    routes = [("GET", "/metrics", scrape)]
    return Dispatcher("/metrics", routes, _explain, _SCRAPES, services, needs_database=False)


def _explain(_request: Request, error: Problem | Refusal, cause: str) -> Response:
    return json_reply({"error": cause}, error.status if isinstance(error, Problem) else 400)
