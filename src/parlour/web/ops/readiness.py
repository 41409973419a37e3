"""/readyz, which tells a load balancer whether to send requests to this node."""

from starlette.requests import Request
from starlette.routing import Route

from parlour.referee import Referee
from parlour.storage import StorageUnavailable
from parlour.web.http.replies import Response, json_reply


def readiness_route(referee: Referee) -> Route:
    async def readiness(_request: Request) -> Response:
        try:
            await referee.check_ready()
        except StorageUnavailable:
            refusal = json_reply({"error": "the server can't reach its database, or can't write to it"}, 503)
            refusal.headers["Retry-After"] = "1"
            return refusal
        return json_reply({"status": "ready"})

    return Route("/readyz", readiness)
