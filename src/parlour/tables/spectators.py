"""Who may read `/screen`: anyone at a table, and whoever has a spectator's key to a match of any game."""

from typing import Any, Final, NamedTuple

from parlour.referee import Match
from parlour.tables.passes import Place, place_of
from parlour.web import Call, Problem
from parlour.web.http.spectators import Spectators
from parlour.web.http.strict_api import Guard


class Watched(NamedTuple):
    spectators: Spectators[Any]
    match: Match[Any]


async def _watched_by(call: Call) -> Place | Watched:
    """Every wrong key gets the same refusal, whatever kind it resembles."""
    try:
        return await place_of(call)
    except Problem as problem:
        if problem.status != 401:
            raise
    scheme, key = call.authorization
    for spectators in call.spectators if scheme == "bearer" else ():
        if match := await spectators.find(call, key):
            return Watched(spectators, match)
    raise Problem(401, "There is nothing to watch with this key. Send it as `Authorization: Bearer <key>`.")


ANY_SPECTATOR: Final = Guard(
    _watched_by, "spectator", "A screen's or a table seat's token, a Minesweeper watch id, or a competition's id."
)
