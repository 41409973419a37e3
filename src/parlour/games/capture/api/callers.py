"""Who is calling, and on which ground. In the usual case all of it is answered from memory."""

from dataclasses import dataclass

from parlour.core import Viewer, phrase
from parlour.games.capture import records
from parlour.games.capture.api.requests import canonical_id
from parlour.games.capture.records import TeamRecord
from parlour.games.capture.rules import ADMIN, CaptureTheCode, Ground, TeamId, own_side
from parlour.referee import Match, Transaction
from parlour.web import Call, Problem
from parlour.web.http.credentials import token_digest


@dataclass(frozen=True, slots=True)
class Caller:
    team: TeamRecord | None
    """None for the admin."""

    @property
    def viewer(self) -> Viewer:
        return ADMIN if self.team is None else self.team.id

    def require_admin(self) -> None:
        if self.team is not None:
            raise Problem(403, "only the admin may do that")

    def require_team(self) -> TeamRecord:
        if self.team is None:
            raise Problem(403, "this takes a team's token, not the admin's")
        return self.team

    def require_charge_of(self, team_id: TeamId) -> None:
        if self.viewer not in (ADMIN, team_id):
            raise Problem(403, "that belongs to another team")


async def identify(call: Call) -> Caller:
    scheme, secret = call.authorization
    if not secret or scheme not in ("", "token", "bearer"):
        raise _unauthorized(phrase("send the header `Authorization: token <secret>`"))
    # Teams first, so that a bot with a wrong token can't use up the patience for its whole classroom.
    team = await call.referee.look_up(records.team_with_token, team_token_digest(secret))
    return Caller(None if team is None and call.is_admin(secret) else _known(team))


def team_token_digest(token: str) -> bytes:
    return token_digest(token.lower())


def hold_own_team(transaction: Transaction, team: TeamRecord) -> TeamRecord:
    """The caller's team as it is in this turn. It may have been deleted since its token was checked."""
    return _known(records.hold_team(transaction, team.id))


async def caller_and_ground(game: CaptureTheCode, call: Call) -> tuple[Caller, Match[Ground]]:
    """The ground in the path, for one of its teams or the admin. Refuses with 401, 412 and 403, in that order."""
    caller = await identify(call)
    match = found(game, await call.referee.find(game, canonical_id(call.path["id"])))
    if caller.team is not None:
        own_side(match.state, caller.viewer)
    return caller, match


def found(game: CaptureTheCode, match: Match[Ground] | None, status: int = 412) -> Match[Ground]:
    if match is None:
        raise Problem(status, phrase("there is no such {kind}", kind=game.kind))
    return match


def _known(team: TeamRecord | None) -> TeamRecord:
    if team is None:
        raise _unauthorized(phrase("no team has this token"))
    return team


def _unauthorized(cause: str) -> Problem:
    return Problem(401, cause, {"WWW-Authenticate": "Bearer"})
