"""The routes under /ctc/tournament, and how a team finds its next match."""

import asyncio
from collections import Counter
from typing import Annotated, Final, get_args
from uuid import uuid4

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.core import phrase
from parlour.core.remembered import remembered
from parlour.games.capture import records
from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.grounds import LONGEST_WAIT_SECONDS
from parlour.games.capture.api.requests import GroundSettings, Id, canonical_id
from parlour.games.capture.api.routing import ADMIN_ONLY, TEAM, api, route
from parlour.games.capture.api.tournament_answers import NextMatch, TournamentDetails, TournamentSummary, details
from parlour.games.capture.records import TeamRecord
from parlour.games.capture.rules import ADMIN, HouseBot, Status, TeamId
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.opening import house_team
from parlour.games.capture.rules.tournament.game import TOURNAMENT, Opening
from parlour.games.capture.rules.tournament.state import Cancel, Format, Plan, Tie, Tournament
from parlour.referee import Match, Transaction
from parlour.web import Call, Problem, Response, empty_reply, json_reply

MOST_ENTRANTS = 64
_HOUSE_TEAMS: Final = {team.name: team for team in map(house_team, get_args(HouseBot))}
_LOOK_AGAIN_SECONDS: Final = 0.5


class NewTournament(GroundSettings, frozen=True, kw_only=True):
    """`teams` are names, by default all, and in a knockout the best seed first; `house cover` among them is that
    bot. `teamSize` is by default that of the smallest team that has players; a larger one plays with its oldest.
    """

    name: Annotated[str, Meta(min_length=1, max_length=60)] = "Tournament"
    format: Format = "round-robin"
    teams: Annotated[tuple[str, ...], Meta(max_length=MOST_ENTRANTS)] | UnsetType = UNSET
    house_bots: Annotated[tuple[HouseBot, ...], Meta(max_length=MOST_ENTRANTS)] = ()
    team_size: Annotated[int, Meta(ge=1, le=100)] | UnsetType = UNSET
    check_in_seconds: Annotated[int, Meta(ge=1, le=3600)] = 30
    matches_at_once: Annotated[int, Meta(ge=1, le=32)] = 8
    sealed: bool = True
    legs: Annotated[int, Meta(ge=1, le=10)] = 1

    def __post_init__(self) -> None:
        if not self.name.isprintable():
            raise ValueError("the name holds a character that can't be printed")

    def plan(self, seeds: list[TeamRecord | Team], full_size: int) -> Plan:
        teams = [team for team in seeds if isinstance(team, TeamRecord)]
        named = (Team(team.id, team.name) if isinstance(team, TeamRecord) else team for team in seeds)
        entrants = (*named, *map(house_team, self.house_bots))
        if twice := [name for name, count in Counter(team.name for team in entrants).items() if count > 1]:
            raise Problem(400, phrase("{name} is entered twice", name=twice[0]))
        if not 2 <= len(entrants) <= MOST_ENTRANTS:
            raise Problem(
                400,
                phrase(
                    "a tournament takes 2 to {most} teams and house bots, not {count}",
                    most=MOST_ENTRANTS,
                    count=len(entrants),
                ),
            )
        # A team that never signed a player is most likely absent. It forfeits, and must not stop the rest.
        size = self.team_size or min((len(team.players) for team in teams if team.players), default=full_size)
        if short := [team.name for team in teams if 0 < len(team.players) < size]:
            raise Problem(
                412, phrase("these teams have fewer than {size} players: {listed}", size=size, listed=", ".join(short))
            )
        counts = {place: len(team.players) for place, team in enumerate(seeds) if isinstance(team, TeamRecord)}
        set_by = tuple(place for place, count in counts.items() if count == size < max(counts.values()))
        wait, at_once = self.check_in_seconds * 1000, self.matches_at_once
        return Plan(self.name, self.format, entrants, self.settings(), size, wait, at_once, self.legs, set_by)


class NextQuery(Struct, frozen=True):
    wait: Annotated[bool, Meta(description="If you are in no tournament, wait for one to start.")] = False


@route(
    "PUT",
    "/tournament",
    auth=ADMIN_ONLY,
    body=NewTournament,
    body_optional=True,
    example={"name": "Bots only", "teams": [], "houseBots": ["random", "grabber"], "teamSize": 3, "rounds": 30},
    answers={200: Id},
    errors=(400, 409, 412),
)
async def open_tournament(call: Call) -> Response:
    """Start a tournament. Its matches open by themselves."""
    (await identify(call)).require_admin()
    asked, tournament_id = call.body(NewTournament, optional=True), str(uuid4())
    ids = {name: team_id for team_id, name in (await call.referee.look_up(records.team_names)).items()}
    names = list(ids) if asked.teams is UNSET else asked.teams
    if unknown := [name for name in names if name not in ids and name not in _HOUSE_TEAMS]:
        raise Problem(400, phrase("there is no team called {name!r}", name=unknown[0][:40]))

    def work(transaction: Transaction) -> Response:
        found = (_HOUSE_TEAMS.get(name) or records.hold_team(transaction, ids[name]) for name in names)
        teams = [team for team in found if team]
        plan = asked.plan(teams, call.settings.ctc_team_size)
        for other_id in transaction.match_ids(TOURNAMENT, status="running"):
            other = _found(transaction.find(TOURNAMENT, other_id)).state
            if busy := [team.name for team in teams if team.name in ids and team.id in _ties_to_come(other)]:
                raise Problem(
                    409,
                    phrase(
                        "{name} is still playing in the tournament {tournament!r}",
                        name=busy[0],
                        tournament=other.plan.name,
                    ),
                )
        transaction.open(TOURNAMENT, tournament_id, Opening(tournament_id, plan))
        return json_reply(tournament_id)

    return await call.change(work)


@api.route("GET", "/tournament", answers={200: list[TournamentSummary]})
async def list_tournaments(call: Call) -> Response:
    """List the tournaments, oldest first. This needs no token."""
    return json_reply([TournamentSummary.of(match.state) for match in await call.referee.matches(TOURNAMENT)])


@api.route("GET", "/tournament/{id}", answers={200: TournamentDetails}, errors=(404,))
async def read_tournament(call: Call) -> Response:
    """Read a tournament's standings and matches. This needs no token."""
    return json_reply(await tournament_in_path(call))


@route("DELETE", "/tournament/{id}", auth=ADMIN_ONLY, answers={204: None}, errors=(404, 409))
async def cancel_tournament(call: Call) -> Response:
    """Cancel a tournament, and end the matches that it is playing. Its results so far stay readable."""
    (await identify(call)).require_admin()
    tournament_id = canonical_id(call.path["id"])

    def work(transaction: Transaction) -> Response:
        transaction.play(_found(transaction.find(TOURNAMENT, tournament_id)), ADMIN, Cancel())
        return empty_reply()

    return await call.move(TOURNAMENT, tournament_id, ADMIN, work)


@route("GET", "/next", auth=TEAM, query=NextQuery, answers={200: NextMatch}, errors=(400,))
async def next_match(call: Call) -> Response:
    """Find your team's next tournament match.

    While you have one to come that is not open yet, it waits up to 30 seconds. With `wait`, it also waits that long
    for a tournament that you are in: a bot that is started early asks so until it gets one.
    """
    team = (await identify(call)).require_team().id
    if not call.query(NextQuery).wait:
        return json_reply(await _next_match(call, team, LONGEST_WAIT_SECONDS))
    # A tournament that has yet to start has no id to wait on, and may start on another node.
    for _ in range(int(LONGEST_WAIT_SECONDS / _LOOK_AGAIN_SECONDS)):
        found = await _next_match(call, team, 0)
        if found.competition or call.referee.is_stopping:
            break
        call.limiter.waits.require_room(token := call.authorization[1].lower())
        with call.limiter.waits.holding(token):
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
    return json_reply(found)


async def _next_match(call: Call, team: TeamId, seconds: float) -> NextMatch:
    def has_news(match: Match[Tournament]) -> bool:
        ties = _ties_to_come(match.state).get(team)
        return not ties or any(tie.status is Status.RUNNING for tie in ties)

    for match in await call.referee.matches(TOURNAMENT, status="running"):
        latest = await call.wait(TOURNAMENT, match.id, has_news, seconds)
        if latest and (ties := _ties_to_come(latest.state).get(team)):
            return NextMatch(match.id, next((tie.grounds[-1] for tie in ties if tie.status is Status.RUNNING), UNSET))
    return NextMatch()


async def tournament_in_path(call: Call) -> TournamentDetails:
    match = _found(await call.referee.find(TOURNAMENT, canonical_id(call.path["id"])))
    return details(match.state, await call.referee.look_up(records.team_names))


@remembered
def _ties_to_come(tournament: Tournament) -> dict[TeamId, list[Tie]]:
    """Once for all the teams, since each is woken by every result."""
    found: dict[TeamId, list[Tie]] = {}
    for tie in () if tournament.is_canceled else tournament.ties:
        for place in () if tie.status is Status.OVER else tie.places:
            found.setdefault(tournament.plan.entrants[place].id, []).append(tie)
    return found


def _found(match: Match[Tournament] | None) -> Match[Tournament]:
    if match is None:
        raise Problem(404, "there is no such tournament")
    return match
