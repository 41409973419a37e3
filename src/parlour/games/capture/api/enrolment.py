"""From a class list to teams, and the tokens that the admin hands out."""

import asyncio
import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Final
from uuid import uuid4

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from sqlalchemy import Connection, Row, func, insert, select, update

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import Answer
from parlour.games.capture.api.callers import identify, team_token_digest
from parlour.games.capture.api.exports import CSV, csv_reply
from parlour.games.capture.api.requests import Id, canonical_id
from parlour.games.capture.api.routing import ADMIN_ONLY, conflict_if_taken, route
from parlour.games.capture.class_list import ClassList, ListedTeam, read_class_list
from parlour.games.capture.class_list_files import Faults
from parlour.games.capture.records import players, teams
from parlour.games.capture.spreadsheet import TOKEN_COLUMNS
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

_PLAYER_COUNT: Final = select(func.count()).where(players.c.team_id == teams.c.id).scalar_subquery()
_ROLL: Final = select(teams, _PLAYER_COUNT.label("players")).order_by(teams.c.number)


class Upload(Struct, frozen=True):
    file: Annotated[bytes, Meta(description="CSV, xlsx, or a JSON list of {teamName, teamToken, uuid}.")]


class EnrolledTeam(Answer, frozen=True):
    """`teamToken` is left out if the server did not make it, or made it under another admin token."""

    uuid: Id
    team_name: str
    players: int
    team_token: str | UnsetType = UNSET


class Enrolment(Answer, frozen=True):
    """The list's teams, how much of it was new, and the names that had to be spelled another way."""

    teams: list[EnrolledTeam]
    new_teams: int
    new_players: int
    respelled: dict[str, str]


@route(
    "POST",
    "/admin/teams",
    auth=ADMIN_ONLY,
    body=Upload,
    example=Upload(b"Team,Player\nBees,Ana\nBees,Ben\n"),
    answers={200: Enrolment},
    errors=(400, 409),
)
async def import_teams(call: Call) -> Response:
    """Make the teams and players of a class list that are not there yet.

    It is all or nothing, and safe to repeat. An error has a line for each fault.
    """
    (await identify(call)).require_admin()
    try:
        listed = await asyncio.to_thread(read_class_list, call.body(Upload).file)
        stored = await call.change(lambda transaction: json_reply(_enrol(transaction, call, listed)))
    except Faults as faults:
        raise Problem(400, "\n".join(map(call.translated, faults.lines))) from None
    # A stored reply holds no team's token, so they are added now.
    enrolment = msgspec.json.decode(bytes(stored.body), type=Enrolment)
    given = {team.name.used: team.token for team in listed.teams.values()}
    rows = {row.id: row for row in await call.referee.look_up(_roll)}
    shown = [_enrolled(call, rows[one.uuid], given[one.team_name]) for one in enrolment.teams if one.uuid in rows]
    return json_reply(msgspec.structs.replace(enrolment, teams=shown))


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
        if not transaction.execute(update(teams).where(this_team).values(_new_token(call))).rowcount:
            raise Problem(404, "there is no such team")
        return empty_reply()  # which is stored, as the token must not be

    await call.change(work)
    row = await call.referee.read(lambda connection: connection.execute(_ROLL.where(this_team)).first())
    if row is None:
        raise Problem(404, "there is no such team")
    return json_reply(_enrolled(call, row))


async def enrolled_teams(call: Call) -> list[EnrolledTeam]:
    """For the admin alone."""
    (await identify(call)).require_admin()
    return [_enrolled(call, row) for row in await call.referee.look_up(_roll)]


def _roll(connection: Connection) -> Iterable[Row[*tuple[Any, ...]]]:
    return connection.execute(_ROLL).all()


def _enrol(transaction: Transaction, call: Call, listed: ClassList) -> Enrolment:
    before = {row.id: row.players for row in transaction.query(_ROLL)}
    given: set[str] = set()
    for team in listed.teams.values():
        with listed.at(team.name.place), conflict_if_taken(phrase("the teams changed meanwhile: try again")):
            team_id = _find_or_make(transaction, call, team)
            given.add(team_id)
            _sign_players(transaction, team_id, team, listed, call.settings.ctc_team_size)
    if listed.faults:
        raise Faults(*listed.faults)  # which takes back the whole turn
    now = [EnrolledTeam(row.id, row.name, row.players) for row in transaction.query(_ROLL) if row.id in given]
    names = [name for team in listed.teams.values() for name in (team.name, *team.players)]
    return Enrolment(
        teams=now,
        new_teams=len(given - before.keys()),
        new_players=sum(team.players - before.get(team.uuid, 0) for team in now),
        respelled={name.written: name.used for name in names if name.written != name.used},
    )


def _find_or_make(transaction: Transaction, call: Call, team: ListedTeam) -> str:
    name, token = team.name.used, team.token
    if token and any(map(call.credentials.is_admin, (token, token.lower(), token.upper()))):
        raise ValueError(phrase("that is the admin's token"))
    digest = team_token_digest(token) if token else None
    alike = (teams.c.name == name) | (teams.c.id == team.id) | (teams.c.token_digest == digest)
    found = transaction.query(select(teams).where(alike)).all()
    for other in found:
        if other.name != name:
            raise ValueError(
                phrase(
                    "the team {name} has this {what}",
                    name=other.name,
                    what=phrase("uuid") if other.id == team.id else phrase("token"),
                )
            )
        if team.id not in (None, other.id) or digest not in (None, other.token_digest):
            raise ValueError(phrase("{name} already exists, with another token or uuid", name=name))
    if found:
        return str(found[0].id)
    team_id, secret = team.id or str(uuid4()), {"token_digest": digest} if digest else _new_token(call)
    transaction.execute(insert(teams).values(id=team_id, name=name, **secret))
    return team_id


def _sign_players(transaction: Transaction, team_id: str, team: ListedTeam, listed: ClassList, limit: int) -> None:
    held = records.hold_team(transaction, team_id)
    signed = {player.name for player in held.players} if held else set()
    new, room = [name for name in team.players if name.used not in signed], max(limit - len(signed), 0)
    if len(new) > room:
        listed.note(
            new[room].place, phrase("{team} is full: a team may have {most} players", team=team.name.used, most=limit)
        )
    elif new:
        rows = [{"id": str(uuid4()), "team_id": team_id, "name": name.used} for name in new]
        transaction.execute(insert(players).values(rows))


def _new_token(call: Call) -> dict[str, bytes]:
    salt = secrets.token_bytes(16)
    return {"token_salt": salt, "token_digest": team_token_digest(_token_from(call, salt))}


def _token_from(call: Call, salt: bytes) -> str:
    """Derived and not stored, so a lost answer loses no token. A first letter keeps it text in a spreadsheet."""
    return "c" + call.credentials.derive(salt)[1:]


def _enrolled(call: Call, row: Row[*tuple[Any, ...]], given: str | None = None) -> EnrolledTeam:
    token = given or (_token_from(call, row.token_salt) if row.token_salt else "")
    return EnrolledTeam(row.id, row.name, row.players, token if team_token_digest(token) == row.token_digest else UNSET)
