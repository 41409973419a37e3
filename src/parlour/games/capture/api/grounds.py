"""The routes that open, follow and end trainings and competitions."""

from typing import cast, get_args
from uuid import uuid4

from msgspec import UNSET
from sqlalchemy import insert

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import CompetitionSummary, RoundScore, Score
from parlour.games.capture.api.callers import caller_and_ground, found, hold_own_team, identify
from parlour.games.capture.api.requests import ActionQuery, CompetitionSettings, Id, RoundQuery, canonical_id
from parlour.games.capture.api.routing import TEAM, ground_route, route
from parlour.games.capture.rules import (
    COMPETITION,
    TRAINING,
    CaptureTheCode,
    Config,
    End,
    Ground,
    HouseBot,
    Join,
    Move,
    Status,
    Turn,
    require_players,
    scoreboard,
)
from parlour.games.capture.rules.ground import Team
from parlour.referee import Match, Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply
from parlour.web.http.lists import json_list_reply
from parlour.web.http.rate_limits import per_minute

LONGEST_WAIT_SECONDS = 30
NEW_GROUNDS = per_minute(600, "new grounds for one team")


@ground_route(
    "PUT",
    "/{kind}",
    auth=TEAM,
    body=CompetitionSettings,
    body_optional=True,
    example={"rounds": 100, "roundMillis": 1000},
    answers={200: Id},
    errors=(400, 409, 412),
)
async def open_ground(game: CaptureTheCode, call: Call) -> Response:
    """Open a ground for your team.

    A training starts at once, and a competition when a second team joins. 412 means that you have no players.
    """
    team = (await identify(call)).require_team()
    call.limiter.spend(NEW_GROUNDS, team.id)
    require_players(team.name, team.player_ids)  # 412 comes before the body's 400
    ground_id, asked = str(uuid4()), call.body(CompetitionSettings, optional=True)
    if asked.opponent is not UNSET and game is TRAINING:
        raise Problem(400, "a training has no opponent: open a competition")
    if asked.wait and asked.opponent is UNSET:
        raise Problem(400, "`wait` needs an `opponent`")
    house_bot = cast(HouseBot, asked.opponent) if asked.opponent in get_args(HouseBot) else None
    guest = None if house_bot or asked.opponent is UNSET else await _team_called(call, asked.opponent)

    def work(transaction: Transaction) -> Response:
        config = Config(hold_own_team(transaction, team).entrant, asked.settings(), house_bot, guest, asked.wait)
        transaction.open(game, ground_id, config, owner=team.id)
        if guest:
            if not records.hold_team(transaction, guest.id):
                raise _no_such_opponent(guest.name)
            transaction.execute(insert(records.challengers).values(match_id=ground_id, team_id=guest.id))
        return json_reply(ground_id)

    return await call.change(work)


async def _team_called(call: Call, name_or_id: str) -> Team:
    for team_id, name in (await call.referee.look_up(records.team_names)).items():
        if name_or_id in (name, team_id):
            return Team(team_id, name)
    raise _no_such_opponent(name_or_id)


def _no_such_opponent(name: str) -> Problem:
    bots = ", ".join(get_args(HouseBot))
    return Problem(400, phrase("{name!r} is neither a team nor a house bot ({bots})", name=name[:40], bots=bots))


@route("GET", "/competition", answers={200: list[CompetitionSummary]})
async def list_competitions(call: Call) -> Response:
    """List the competitions, oldest first."""
    await identify(call)

    async def listed(batch: list[Match[Ground]]) -> list[CompetitionSummary]:
        names = await call.referee.look_up(records.team_names)
        return [CompetitionSummary.of(match.id, scoreboard(match.state), names) for match in batch]

    return await json_list_reply(await listed(batch) async for batch in call.referee.all_matches(COMPETITION))


@route("POST", "/competition/{id}/join", auth=TEAM, answers={200: None}, errors=(404, 409, 412))
async def join(call: Call) -> Response:
    """Join an open competition, which starts it. A tournament's or a challenge starts when both teams are there.

    412 means that one of the two teams has no players.
    """
    caller, ground_id = await identify(call), canonical_id(call.path["id"])
    found(COMPETITION, await call.referee.find(COMPETITION, ground_id), 404)
    team = caller.require_team()

    def work(transaction: Transaction) -> Response:
        match = found(COMPETITION, transaction.find(COMPETITION, ground_id), 404)
        host = records.hold_team(transaction, match.state.teams[0].id)
        move = Join(hold_own_team(transaction, team).entrant, host.player_ids if host else ())
        transaction.play(match, team.id, move)
        if len(match.state.teams) == 1:  # a team that was named has its row already
            transaction.execute(insert(records.challengers).values(match_id=ground_id, team_id=team.id))
        return empty_reply(200)

    return await call.move(COMPETITION, ground_id, team.id, work)


@ground_route("GET", "/{kind}/{id}", answers={200: Score}, errors=(403, 412))
async def read_score(game: CaptureTheCode, call: Call) -> Response:
    """Read the score."""
    _, match = await caller_and_ground(game, call)
    return json_reply(Score.of(scoreboard(match.state), await call.referee.look_up(records.team_names)))


@ground_route("GET", "/{kind}/{id}/round", query=RoundQuery, answers={200: RoundScore}, errors=(400, 403, 412))
async def await_round(game: CaptureTheCode, call: Call) -> Response:
    """Wait for a round.

    Answers once play has started and `round` is higher than `after`, or the game is over, or 30 seconds have passed.
    """
    _, match = await caller_and_ground(game, call)
    match = await after_round(game, call, match)
    return json_reply(RoundScore.of(scoreboard(match.state), await call.referee.look_up(records.team_names)))


async def after_round(game: CaptureTheCode, call: Call, match: Match[Ground]) -> Match[Ground]:
    after = call.query(RoundQuery).after

    def has_come(latest: Match[Ground]) -> bool:
        ground = latest.state
        return ground.status is Status.OVER or (ground.status is Status.RUNNING and ground.round > after)

    return found(game, await call.wait(game, match.id, has_come, LONGEST_WAIT_SECONDS))


@route("POST", "/training/{id}/turn", auth=TEAM, query=ActionQuery, answers={204: None}, errors=(400, 409, 412))
async def turn(call: Call) -> Response:
    """Resolve a training's round. Once it is over, this does nothing."""
    await caller_and_ground(TRAINING, call)  # its refusals come before the query's
    meant_for = call.query(ActionQuery).round
    return await _play(TRAINING, call, Turn(None if meant_for is UNSET else meant_for))


@ground_route("DELETE", "/{kind}/{id}", answers={204: None}, errors=(403, 412))
async def end_ground(game: CaptureTheCode, call: Call) -> Response:
    """End a ground. Its score stays readable.

    A team that leaves a running competition forfeits it. When the admin ends one, nobody wins.
    """
    return await _play(game, call, End())


async def _play(game: CaptureTheCode, call: Call, move: Move) -> Response:
    caller, match = await caller_and_ground(game, call)

    def work(transaction: Transaction) -> Response:
        transaction.play(found(game, transaction.find(game, match.id)), caller.viewer, move)
        return empty_reply()

    return await call.move(game, match.id, caller.viewer, work)
