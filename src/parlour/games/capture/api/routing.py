"""What all routes under /ctc share: their errors, and how they are declared."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import partial, update_wrapper
from typing import Any, Final, TypeAlias

from sqlalchemy.exc import IntegrityError

from parlour.core import Refusal
from parlour.games.capture.api.answers import CaptureError
from parlour.games.capture.api.requests import ActionName, Id
from parlour.games.capture.rules import GAMES, CaptureTheCode, Reason
from parlour.web import Api, Call, Problem, Response, json_reply
from parlour.web.http.api import Handler
from parlour.web.http.rate_limits import per_minute

GroundHandler: TypeAlias = Callable[[CaptureTheCode, Call], Awaitable[Response]]

ERROR_STATUSES: Final[dict[Enum, int]] = {
    Reason.NO_PLAYERS: 412,
    Reason.NOT_YOUR_GROUND: 403,
    Reason.NOT_YOUR_PLAYER: 403,
    Reason.BAD_TARGET: 400,
    Reason.NOT_OPEN: 409,
    Reason.OWN_COMPETITION: 409,
    Reason.NOT_A_TRAINING: 409,
    Reason.WRONG_ROUND: 409,
}
"""The other reasons are no errors: they come back in an action's result."""

TEAM: Final = ("ctcTeam",)
ADMIN_ONLY: Final = ("ctcAdmin",)
TEAM_OR_ADMIN: Final = (*TEAM, *ADMIN_ONLY)


def _explain(error: Problem | Refusal, cause: str) -> Response:
    status = error.status if isinstance(error, Problem) else ERROR_STATUSES[error.reason]
    return json_reply(CaptureError(cause), status)


def _scheme(whose: str) -> dict[str, str]:
    description = f"{whose}. `Authorization: token <secret>` and a bare secret work too."
    return {"type": "http", "scheme": "bearer", "description": description}


api = Api(
    title="Capture the Code",
    description="Two teams of bots fight over a flag, in rounds of simultaneous actions. The admin makes the teams.",
    prefix="/ctc",
    explain=_explain,
    error_shape=CaptureError,
    # A classroom behind one address: 400 bots, each of which looks at all 40 players and acts every second.
    rate_limit=per_minute(1_200_000, "Capture the Code calls"),
    parameters={"id": Id, "player": Id, "target": Id, "action": ActionName},
    schemes={TEAM[0]: _scheme("A team's token"), ADMIN_ONLY[0]: _scheme("The admin token")},
)


def route(
    method: str, path: str, *, auth: tuple[str, ...] = TEAM_OR_ADMIN, errors: tuple[int, ...] = (), **declared: Any
) -> Callable[[Handler], Handler]:
    """`Api.route`, with the errors that follow from who may call."""
    wrong_role = () if auth == TEAM_OR_ADMIN else (403,)
    return api.route(method, path, auth=auth, errors=(401, *wrong_role, *errors), **declared)


def ground_route(method: str, path: str, **declared: Any) -> Callable[[GroundHandler], GroundHandler]:
    """One route for trainings and one for competitions. `{kind}` in the path stands for those words."""

    def add(handler: GroundHandler) -> GroundHandler:
        for game in GAMES:
            for_this_kind = update_wrapper(partial(handler, game), handler)
            route(method, path.replace("{kind}", game.kind), **declared)(for_this_kind)
        return handler

    return add


@contextmanager
def conflict_if_taken(cause: str) -> Iterator[None]:
    """Lets a unique constraint decide, which holds however requests race."""
    try:
        yield
    except IntegrityError:
        raise Problem(409, cause) from None
