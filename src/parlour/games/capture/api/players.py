"""The routes under /ctc/player."""

from uuid import uuid4

from sqlalchemy import delete, insert, update

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import TeamMember
from parlour.games.capture.api.callers import hold_own_team, identify
from parlour.games.capture.api.requests import Id, PlayerName, canonical_id
from parlour.games.capture.api.routing import TEAM, conflict_if_taken, route
from parlour.games.capture.records import PlayerRecord, players
from parlour.games.capture.rules import PlayerId, TeamId, Withdraw
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

_NO_SUCH_PLAYER = phrase("there is no such player")
_NAME_TAKEN = phrase("the team has another player of this name")


@route("PUT", "/player", auth=TEAM, body=PlayerName, example={"name": "Ana"}, answers={201: Id}, errors=(400, 409, 418))
async def create_player(call: Call) -> Response:
    """Add a player to your team.

    418 means that the team is full. He has no seat on grounds that have already started.
    """
    team = (await identify(call)).require_team()
    player_id, name, limit = str(uuid4()), call.body(PlayerName).name, call.settings.ctc_team_size

    def work(transaction: Transaction) -> Response:
        mates = hold_own_team(transaction, team).players
        if any(mate.name == name for mate in mates):
            raise Problem(409, _NAME_TAKEN)
        if len(mates) >= limit:
            raise Problem(418, phrase("the team is full: it may have {limit} players", limit=limit))
        transaction.execute(insert(players).values(id=player_id, team_id=team.id, name=name))
        return json_reply(player_id, 201)

    return await call.change(work)


@route("GET", "/player", answers={200: list[TeamMember]})
async def list_players(call: Call) -> Response:
    """List the players of all teams."""
    await identify(call)
    return json_reply([TeamMember.of(player) for player in await call.referee.read(records.all_players)])


@route("GET", "/player/team/{id}", answers={200: list[TeamMember]})
async def list_team_players(call: Call) -> Response:
    """List a team's players. An unknown team has none."""
    await identify(call)
    team = await call.referee.look_up(records.team_with_id, canonical_id(call.path["id"]))
    return json_reply([TeamMember.of(player) for player in team.players] if team else [])


@route("GET", "/player/{id}", answers={200: TeamMember}, errors=(404,))
async def read_player(call: Call) -> Response:
    """Read a player."""
    await identify(call)
    return json_reply(TeamMember.of(_found(await _player_in_path(call))))


@route(
    "POST",
    "/player/{id}",
    body=PlayerName,
    example={"name": "Ben"},
    answers={200: TeamMember},
    errors=(400, 403, 404, 409),
)
async def rename_player(call: Call) -> Response:
    """Rename a player."""
    caller = await identify(call)
    player = _found(await _player_in_path(call))
    caller.require_charge_of(player.team_id)
    name = call.body(PlayerName).name

    def work(transaction: Transaction) -> Response:
        records.hold_team(transaction, player.team_id)
        with conflict_if_taken(_NAME_TAKEN):
            if not transaction.execute(update(players).where(players.c.id == player.id).values(name=name)).rowcount:
                raise Problem(404, _NO_SUCH_PLAYER)
        return json_reply(TeamMember(player.id, name, player.team_name))

    return await call.change(work)


@route("DELETE", "/player/{id}", answers={204: None}, errors=(403,))
async def delete_player(call: Call) -> Response:
    """Delete a player, if there is one.

    Wherever he is playing, he becomes UNKNOWN.
    """
    caller = await identify(call)
    if (player := await _player_in_path(call)) is None:
        return empty_reply()
    caller.require_charge_of(player.team_id)

    def work(transaction: Transaction) -> Response:
        records.hold_team(transaction, player.team_id)
        dismiss(transaction, player.team_id, (player.id,))
        return empty_reply()

    return await call.change(work)


def dismiss(transaction: Transaction, team_id: TeamId, player_ids: tuple[PlayerId, ...]) -> None:
    """Delete players of a team that is held, and in the same commit take them out of play."""
    if player_ids:
        transaction.execute(delete(players).where(players.c.id.in_(player_ids)))
        for match in records.unfinished_grounds(transaction, team_id):
            transaction.play(match, team_id, Withdraw(player_ids))


async def _player_in_path(call: Call) -> PlayerRecord | None:
    return await call.referee.look_up(records.player_with_id, canonical_id(call.path["id"]))


def _found(player: PlayerRecord | None) -> PlayerRecord:
    if player is None:
        raise Problem(404, _NO_SUCH_PLAYER)
    return player
