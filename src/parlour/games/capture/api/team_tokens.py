"""The teams' tokens that the admin hands out."""

import secrets
from collections.abc import Iterable
from typing import Any, Final

from msgspec import UNSET, UnsetType
from sqlalchemy import Connection, Row, func, select, update

from parlour.games.capture.api.answers import Answer
from parlour.games.capture.api.callers import identify, team_token_digest
from parlour.games.capture.api.exports import CSV, csv_reply
from parlour.games.capture.api.requests import Id, canonical_id
from parlour.games.capture.api.routing import ADMIN_ONLY, route
from parlour.games.capture.records import players, teams
from parlour.games.capture.spreadsheet import TOKEN_COLUMNS
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

_PLAYER_COUNT: Final = select(func.count()).where(players.c.team_id == teams.c.id).scalar_subquery()
_ROLL: Final = select(teams, _PLAYER_COUNT.label("players")).order_by(teams.c.number)


class EnrolledTeam(Answer, frozen=True):
    """`teamToken` is left out if the server did not make it, or made it under another admin token."""

    uuid: Id
    team_name: str
    players: int
    team_token: str | UnsetType = UNSET


@route("GET", "/admin/teams", auth=ADMIN_ONLY, answers={200: list[EnrolledTeam]})
async def list_enrolled(call: Call) -> Response:
    """List the teams, with the tokens that the server made."""
    return json_reply(await enrolled_teams(call))


@route("GET", "/admin/tokens.csv", auth=ADMIN_ONLY, answers={200: CSV})
async def export_tokens(call: Call) -> Response:
    """Export the teams, with the tokens that the server made."""
    rows = [(team.team_name, team.team_token or "", team.uuid) for team in await enrolled_teams(call)]
    return csv_reply("tokens.csv", TOKEN_COLUMNS, rows)


@route("POST", "/team/{id}/token", auth=ADMIN_ONLY, answers={200: EnrolledTeam}, errors=(404,))
async def reset_token(call: Call) -> Response:
    """Give a team a new token. The old one stops working at once."""
    (await identify(call)).require_admin()
    this_team = teams.c.id == canonical_id(call.path["id"])

    def work(transaction: Transaction) -> Response:
        digest, salt = new_token(call)
        reset = update(teams).where(this_team).values(token_digest=digest, token_salt=salt)
        if not transaction.execute(reset).rowcount:
            raise Problem(404, "there is no such team")
        return empty_reply()  # which is stored, as the token must not be

    await call.change(work)
    row = await call.referee.read(lambda connection: connection.execute(_ROLL.where(this_team)).first())
    if row is None:
        raise Problem(404, "there is no such team")
    return json_reply(with_token(call, row))


async def enrolled_teams(call: Call) -> list[EnrolledTeam]:
    """For the admin alone."""
    (await identify(call)).require_admin()
    return [with_token(call, row) for row in await call.referee.look_up(roll)]


def roll(connection: Connection) -> Iterable[Row[*tuple[Any, ...]]]:
    """Each team's row, with its number of `players`."""
    return connection.execute(_ROLL).all()


def new_token(call: Call) -> tuple[bytes, bytes]:
    """Its digest and its salt."""
    salt = secrets.token_bytes(16)
    return team_token_digest(_token_from(call, salt)), salt


def with_token(call: Call, row: Row[*tuple[Any, ...]], given: str | None = None) -> EnrolledTeam:
    token = given or (_token_from(call, row.token_salt) if row.token_salt else "")
    return EnrolledTeam(row.id, row.name, row.players, token if team_token_digest(token) == row.token_digest else UNSET)


def _token_from(call: Call, salt: bytes) -> str:
    """Derived and not stored, so a lost answer loses no token. A first letter keeps it text in a spreadsheet."""
    return "c" + call.credentials.derive(salt)[1:]
