"""From a class list to teams, and the tokens that the admin hands out."""

import asyncio
import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Final
from uuid import uuid4

import msgspec
from msgspec import UNSET, Meta, UnsetType
from sqlalchemy import Connection, Row, func, insert, select, update

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import Answer
from parlour.games.capture.api.callers import identify, team_token_digest
from parlour.games.capture.api.exports import CSV, csv_reply
from parlour.games.capture.api.requests import Id, canonical_id
from parlour.games.capture.api.routing import ADMIN_ONLY, conflict_if_taken, route
from parlour.games.capture.class_list import read_class_list
from parlour.games.capture.class_list_files import Faults
from parlour.games.capture.class_list_headers import Reading
from parlour.games.capture.class_list_teams import ClassList, ListedTeam
from parlour.games.capture.records import players, teams
from parlour.games.capture.spreadsheet import TOKEN_COLUMNS
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

_PLAYER_COUNT: Final = select(func.count()).where(players.c.team_id == teams.c.id).scalar_subquery()
_ROLL: Final = select(teams, _PLAYER_COUNT.label("players")).order_by(teams.c.number)


class Upload(Reading, frozen=True):
    file: Annotated[bytes, Meta(description="CSV, xlsx, or a JSON list of {teamName, teamToken, uuid}.")]


class EnrolledTeam(Answer, frozen=True):
    """`teamToken` is left out if the server did not make it, or made it under another admin token."""

    uuid: Id
    team_name: str
    players: int
    team_token: str | UnsetType = UNSET


class Enrolment(Answer, frozen=True):
    """The list's teams, how much of it was new, and the names that had to be spelled another way.
    `notices` name each student who was left out, or whose team had to be guessed.
    """

    teams: list[EnrolledTeam]
    new_teams: int
    new_players: int
    respelled: dict[str, str]
    notices: tuple[str, ...] = ()


class PreviewedTeam(Answer, frozen=True):
    team_name: str
    players: list[str]


class Preview(Answer, frozen=True, kw_only=True):
    """What an import would do. With any `faults`, it would be refused."""

    headings: tuple[str, ...] = ()
    team_column: str | UnsetType = UNSET
    player_columns: tuple[str, ...] = ()
    teams: tuple[PreviewedTeam, ...] = ()
    new_teams: int = 0
    new_players: int = 0
    respelled: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    notices: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()


_EXAMPLE: Final = Upload(b"Team,Player\nBees,Ana\nBees,Ben\n")


@route(
    "POST",
    "/admin/teams",
    auth=ADMIN_ONLY,
    body=Upload,
    example=_EXAMPLE,
    answers={200: Enrolment},
    errors=(400, 409),
)
async def import_teams(call: Call) -> Response:
    """Make the teams and players of a class list that are not there yet.

    It is all or nothing, and safe to repeat. An error has a line for each fault.
    """
    (await identify(call)).require_admin()
    upload = call.body(Upload)

    def work(transaction: Transaction) -> Response:
        enrolment = _enrol(transaction, call, listed)
        if listed.faults:
            raise Faults(*listed.faults, *listed.notices)  # which takes back the whole turn
        return json_reply(enrolment)

    try:
        listed = await asyncio.to_thread(read_class_list, upload.file, upload)
        stored = await call.change(work)
    except Faults as faults:
        raise Problem(400, "\n".join(map(call.translated, faults.lines))) from None
    # A stored reply holds no team's token, so they are added now.
    enrolment = msgspec.json.decode(bytes(stored.body), type=Enrolment)
    given = {name: team.token for name, team in listed.teams.items()}
    rows = {row.id: row for row in await call.referee.look_up(_roll)}
    shown = [
        _enrolled(call, rows[one.uuid], given[one.team_name.lower()]) for one in enrolment.teams if one.uuid in rows
    ]
    return json_reply(msgspec.structs.replace(enrolment, teams=shown))


@route(
    "POST",
    "/admin/teams/preview",
    auth=ADMIN_ONLY,
    body=Upload,
    example=_EXAMPLE,
    answers={200: Preview},
    errors=(400,),
)
async def preview_teams(call: Call) -> Response:
    """Read a class list as an import would, and change nothing."""
    (await identify(call)).require_admin()
    upload = call.body(Upload)
    try:
        listed = await asyncio.to_thread(read_class_list, upload.file, upload)
    except Faults as faults:
        return json_reply(Preview(faults=tuple(map(call.translated, faults.lines))))

    def work(transaction: Transaction) -> Response:
        enrolment, header = _enrol(transaction, call, listed), listed.header
        transaction.start_over()  # a rehearsal, so that the preview can't differ from the import
        preview = Preview(
            headings=tuple(filter(None, header.cells)) if header else (),
            team_column=header.cells[header.teams[0]] if header else UNSET,
            player_columns=tuple(header.cells[at] for parts in header.players for at in parts) if header else (),
            teams=tuple(
                PreviewedTeam(team.name.used, [one.used for one in team.players]) for team in listed.teams.values()
            ),
            new_teams=enrolment.new_teams,
            new_players=enrolment.new_players,
            respelled=enrolment.respelled,
            notices=enrolment.notices,
            faults=tuple(map(call.translated, Faults(*listed.faults).lines)),
        )
        return json_reply(preview)

    return await call.change(work)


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
    roll = transaction.query(_ROLL).all()
    before, names = {row.id: row.players for row in roll}, {row.name for row in roll}
    spellings = {row.name.lower(): row.name for row in reversed(roll)}
    for lower, team in listed.teams.items():
        if team.name.used not in names and lower in spellings:
            listed.rename(team, spellings[lower])
    _tell_of_moves(transaction, listed)
    given: set[str] = set()
    for team in listed.teams.values():
        with listed.at(team.name.place), conflict_if_taken(phrase("the teams changed meanwhile: try again")):
            team_id = _find_or_make(transaction, call, team)
            given.add(team_id)
            _sign_players(transaction, team_id, team, listed, call.settings.ctc_team_size)
    now = [EnrolledTeam(row.id, row.name, row.players) for row in transaction.query(_ROLL) if row.id in given]
    return Enrolment(
        teams=now,
        new_teams=len(given - before.keys()),
        new_players=sum(team.players - before.get(team.uuid, 0) for team in now),
        respelled=listed.respelled,
        notices=tuple(map(call.translated, listed.notices)),
    )


def _tell_of_moves(transaction: Transaction, listed: ClassList) -> None:
    """An import removes nobody, so a student whom the list has moved is in his old team too."""
    signed = {(team, player) for team, player in transaction.query(select(teams.c.name, players.c.name).join(players))}
    named = {(team.name.used, player.used) for team in listed.teams.values() for player in team.players}
    left_behind = {player: team for team, player in sorted(signed - named)}
    for team in listed.teams.values():
        for player in team.players:
            if (team.name.used, player.used) not in signed and (old := left_behind.get(player.used)):
                notice = phrase(
                    "{player} joins {team}, and {old} keeps a player of that name",
                    player=player.used,
                    team=team.name.used,
                    old=old,
                )
                listed.tell(player.place, notice)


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
