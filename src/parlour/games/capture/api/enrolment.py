"""The routes that make teams from a class list."""

import asyncio
from contextlib import suppress
from typing import Annotated, Final

import msgspec
from msgspec import UNSET, Meta, UnsetType

from parlour.core import phrase
from parlour.games.capture.api.answers import Answer
from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.import_plan import ImportPlan, Outdated
from parlour.games.capture.api.routing import ADMIN_ONLY, route
from parlour.games.capture.api.team_tokens import EnrolledTeam, roll, with_token
from parlour.games.capture.class_list import read_class_list
from parlour.games.capture.class_list_files import Faults
from parlour.games.capture.class_list_headers import Reading
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, json_reply

_MOST_TRIES: Final = 3


class Upload(Reading, frozen=True):
    file: Annotated[bytes, Meta(description="CSV, xlsx, or a JSON list of {teamName, teamToken, uuid}.")]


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
    for _ in range(_MOST_TRIES):
        try:
            plan = await _plan(call, upload)
            if plan.listed.faults:
                raise Faults(*plan.listed.faults, *plan.listed.notices)
        except Faults as faults:
            raise Problem(400, "\n".join(map(call.translated, faults.lines))) from None
        with suppress(Outdated):
            return json_reply(await _enrol(call, plan))
    raise Problem(409, phrase("the teams changed meanwhile: try again"))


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
    try:
        plan = await _plan(call, call.body(Upload))
    except Faults as faults:
        return json_reply(Preview(faults=tuple(map(call.translated, faults.lines))))
    listed, header = plan.listed, plan.listed.header
    preview = Preview(
        headings=tuple(filter(None, header.cells)) if header else (),
        team_column=header.cells[header.teams[0]] if header else UNSET,
        player_columns=tuple(header.cells[at] for parts in header.players for at in parts) if header else (),
        teams=tuple(PreviewedTeam(one.name.used, [name.used for name in one.players]) for one in listed.teams.values()),
        new_teams=len(plan.new_teams),
        new_players=len(plan.new_players),
        respelled=listed.respelled,
        notices=tuple(map(call.translated, listed.notices)),
        faults=tuple(map(call.translated, Faults(*listed.faults).lines)),
    )
    return json_reply(preview)


async def _plan(call: Call, upload: Upload) -> ImportPlan:
    listed = await asyncio.to_thread(read_class_list, upload.file, upload)
    return await call.referee.read(lambda connection: ImportPlan(connection, call, listed))


async def _enrol(call: Call, plan: ImportPlan) -> Enrolment:
    listed = plan.listed
    notices = tuple(map(call.translated, listed.notices))
    reply = json_reply(Enrolment(plan.teams, len(plan.new_teams), len(plan.new_players), listed.respelled, notices))

    def work(transaction: Transaction) -> Response:
        plan.carry_out(transaction)
        return reply

    # A stored reply holds no team's token, so they are added now.
    enrolment = msgspec.json.decode(bytes((await call.change(work)).body), type=Enrolment)
    given = {name: team.token for name, team in listed.teams.items()}
    rows = {row.id: row for row in await call.referee.look_up(roll)}
    shown = [
        with_token(call, rows[one.uuid], given[one.team_name.lower()]) for one in enrolment.teams if one.uuid in rows
    ]
    return msgspec.structs.replace(enrolment, teams=shown)
