"""What all routes under /minesweepers have in common."""

import re
import secrets
import string

from msgspec import UNSET

from parlour.accounts import Account
from parlour.accounts.callers import token_holder
from parlour.core import Refusal
from parlour.games.minesweeper.api import answers
from parlour.games.minesweeper.api.answers import Failure, Minesweeper, WrongTime
from parlour.games.minesweeper.api.requests import ID_PATTERN, Coordinate, Id, WatchId
from parlour.games.minesweeper.rules import MINESWEEPER, Reason, State, view_at
from parlour.referee import Match, current_time
from parlour.web import Api, Call, Problem, Response, json_reply
from parlour.web.http.rate_limits import per_minute

PLAYER_TOKEN = "minesweeperPlayer"
NEW_GAMES = per_minute(6_000, "new Minesweeper games")

_WRONG_TIMES = (Reason.GAME_OVER, Reason.PAUSED, Reason.NOT_PAUSED, Reason.NOT_OVER, Reason.SEALED)


def _explain(error: Problem | Refusal, cause: str) -> Response:
    return json_reply(Failure(cause), error.status if isinstance(error, Problem) else 400)


api = Api(
    title="Minesweeper",
    description="No account is needed: a game's id is the key to it.",
    prefix="/minesweepers",
    explain=_explain,
    error_shape=Failure,
    rate_limit=per_minute(120_000, "Minesweeper calls"),
    parameters={"id": Id, "x": Coordinate, "y": Coordinate, "watch_id": WatchId},
    schemes={PLAYER_TOKEN: {"type": "http", "scheme": "bearer", "description": "A guest's token or a user's."}},
)


def new_game_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(10))


async def player_in(call: Call) -> Account:
    if not call.authorization[1]:
        raise Problem(401, "send a token from POST /minesweepers/guests as `Authorization: Bearer <token>`")
    return await token_holder(call)


def game_id_in(call: Call) -> str:
    if not re.fullmatch(ID_PATTERN, call.path["id"]):
        raise Problem(404, "game not found")
    return call.path["id"]


async def game_in(call: Call) -> Match[State]:
    return found(await call.referee.find(MINESWEEPER, game_id_in(call)))


def found(match: Match[State] | None) -> Match[State]:
    if match is None:
        raise Problem(404, "game not found")
    return match


def shown(match: Match[State], *, with_field: bool = True) -> Minesweeper:
    now = current_time()
    game = answers.minesweeper(match.id, view_at(match.state, now), now, with_field=with_field)
    game.kept = match.owner is not None or UNSET
    return game


def refused(call: Call, refusal: Refusal, match: Match[State], *, with_field: bool = True) -> Response:
    game, cause = shown(match, with_field=with_field), call.translated(refusal.cause)
    if refusal.reason in _WRONG_TIMES:
        return json_reply(WrongTime(cause, game), 409)
    return json_reply(Failure(cause, game), 400)
