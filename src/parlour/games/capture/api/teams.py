"""The routes under /ctc/team."""

from uuid import uuid4

from sqlalchemy import delete, insert, select, update

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import TeamDetails, TeamMember, TeamSummary
from parlour.games.capture.api.callers import hold_own_team, identify, team_token_digest
from parlour.games.capture.api.players import dismiss
from parlour.games.capture.api.requests import Id, NewTeam, TeamName, canonical_id
from parlour.games.capture.api.routing import ADMIN_ONLY, TEAM, conflict_if_taken, route
from parlour.games.capture.records import TeamRecord, teams
from parlour.games.capture.rules import ADMIN, End
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.games.capture.rules.tournament.state import Drop
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

_NO_SUCH_TEAM = phrase("there is no such team")


@route(
    "PUT",
    "/team",
    auth=ADMIN_ONLY,
    body=NewTeam,
    example={"teamName": "Ants", "teamToken": "0123456789abcdef" * 4},
    answers={201: Id},
    errors=(400, 409),
)
async def create_team(call: Call) -> Response:
    """Make a team, with a token that you choose."""
    (await identify(call)).require_admin()
    new = call.body(NewTeam)
    if any(map(call.credentials.is_admin, (new.team_token, new.team_token.lower(), new.team_token.upper()))):
        raise Problem(409, "that is the admin's token")
    team_id, digest = str(new.uuid or uuid4()), team_token_digest(new.team_token)
    unique = {
        "name": teams.c.name == new.team_name,
        "token": teams.c.token_digest == digest,
        "uuid": teams.c.id == team_id,
    }

    def work(transaction: Transaction) -> Response:
        # The constraints decide, but they don't say in a portable way which of them it was.
        taken = [what for what, same in unique.items() if transaction.query(select(teams.c.id).where(same)).first()]
        with conflict_if_taken(
            phrase("another team has this {taken}", taken=" and ".join(taken) or "name, token or uuid")
        ):
            transaction.execute(insert(teams).values(id=team_id, name=new.team_name, token_digest=digest))
        return json_reply(team_id, 201)

    return await call.change(work)


@route("GET", "/team", answers={200: list[TeamSummary]})
async def list_teams(call: Call) -> Response:
    """List the teams."""
    await identify(call)
    names = await call.referee.look_up(records.team_names)
    return json_reply([TeamSummary(team_id, name) for team_id, name in names.items()])


@route("GET", "/me", auth=TEAM, answers={200: TeamDetails})
async def read_own_team(call: Call) -> Response:
    """Read the team whose token this is, with its players."""
    return _details((await identify(call)).require_team())


@route("GET", "/team/{id}", answers={200: TeamDetails}, errors=(404,))
async def read_team(call: Call) -> Response:
    """Read a team, with its players."""
    await identify(call)
    return _details(await _team_in_path(call))


def _details(team: TeamRecord) -> Response:
    return json_reply(TeamDetails(team.id, team.name, [TeamMember.of(player) for player in team.players]))


@route(
    "POST",
    "/team/{id}",
    body=TeamName,
    example={"teamName": "Red_Ants"},
    answers={200: TeamSummary},
    errors=(400, 403, 404, 409),
)
async def rename_team(call: Call) -> Response:
    """Rename a team."""
    caller = await identify(call)
    team = await _team_in_path(call)
    caller.require_charge_of(team.id)
    name = call.body(TeamName).team_name

    def work(transaction: Transaction) -> Response:
        with conflict_if_taken(phrase("another team has this name")):
            if not transaction.execute(update(teams).where(teams.c.id == team.id).values(name=name)).rowcount:
                raise Problem(404, _NO_SUCH_TEAM)
        return json_reply(TeamSummary(team.id, name))

    return await call.change(work)


@route("DELETE", "/team/{id}", auth=ADMIN_ONLY, answers={204: None})
async def delete_team(call: Call) -> Response:
    """Delete a team and its players, if there is one.

    It forfeits the competitions that it is playing and the rest of its tournament, and its other grounds end.
    """
    (await identify(call)).require_admin()

    def work(transaction: Transaction) -> Response:
        if team := records.hold_team(transaction, canonical_id(call.path["id"])):
            # First, so that the end of its match books no other.
            for tournament_id in transaction.match_ids(TOURNAMENT, status="running"):
                if (tournament := transaction.find(TOURNAMENT, tournament_id)) and tournament.status == "running":
                    transaction.play(tournament, ADMIN, Drop(team.id))
            dismiss(transaction, team.id, team.player_ids)
            for match in records.unfinished_grounds(transaction, team.id):
                transaction.play(match, team.id, End())
            transaction.execute(delete(teams).where(teams.c.id == team.id))
        return empty_reply()

    return await call.change(work)


@route("DELETE", "/team/members", auth=TEAM, answers={204: None})
async def delete_members(call: Call) -> Response:
    """Delete all of your players."""
    team = (await identify(call)).require_team()

    def work(transaction: Transaction) -> Response:
        dismiss(transaction, team.id, hold_own_team(transaction, team).player_ids)
        return empty_reply()

    return await call.change(work)


async def _team_in_path(call: Call) -> TeamRecord:
    team = await call.referee.look_up(records.team_with_id, canonical_id(call.path["id"]))
    if team is None:
        raise Problem(404, _NO_SUCH_TEAM)
    return team
