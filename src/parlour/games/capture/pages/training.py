"""A team's own page: it steps trainings, challenges house bots and reads reports."""

from typing import Final, get_args

from msgspec import Struct

from parlour.games.capture import records
from parlour.games.capture.api.answers import Score
from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.reports import match_report
from parlour.games.capture.api.requests import canonical_id
from parlour.games.capture.api.spectators import arena_of
from parlour.games.capture.pages.base import pages
from parlour.games.capture.records import TeamRecord
from parlour.games.capture.rules import COMPETITION, GAMES, TRAINING, Ground, HouseBot, own_side, scoreboard
from parlour.games.capture.rules.receipts import verdicts
from parlour.referee import Match
from parlour.web import Call, Problem, Response
from parlour.web.http.network import address_for_phones

_MOST_LISTED: Final = 12
_MOST_SEARCHED: Final = 200


class DeskQuery(Struct, frozen=True):
    ground: str = ""


@pages.route("/training")
async def training_page(call: Call) -> Response:
    return pages.render(call.request, "training/page.html")


@pages.route("/training/desk")
async def desk(call: Call) -> Response:
    team = (await identify(call)).require_team()
    if not (ground_id := call.query(DeskQuery).ground):
        return await _choices(call, team)
    for game in GAMES:
        if match := await call.referee.find(game, canonical_id(ground_id)):
            return await _ground(call, team, match)
    raise Problem(404, "there is no training or competition with this id")


async def _choices(call: Call, team: TeamRecord) -> Response:
    names = await call.referee.look_up(records.team_names)

    def listed(matches: list[Match[Ground]]) -> dict[str, Score]:
        own = [match for match in matches if match.state.side_of(team.id) is not None]
        return {match.id: Score.of(scoreboard(match.state), names) for match in own[:_MOST_LISTED]}

    return pages.render(
        call.request,
        "training/choices.html",
        team=team,
        bots=get_args(HouseBot),
        trainings=listed(await call.referee.matches(TRAINING, owner=team.id, newest=_MOST_LISTED)),
        competitions=listed(await call.referee.matches(COMPETITION, newest=_MOST_SEARCHED)),
    )


async def _ground(call: Call, team: TeamRecord, match: Match[Ground]) -> Response:
    own_side(match.state, team.id)
    view = match.game.view(match.state, team.id)
    last = view.scoreboard.round - 1
    return pages.render(
        call.request,
        f"training/{view.scoreboard.kind}.html",
        ground_id=match.id,
        url=address_for_phones(call),
        arena=await arena_of(call, view),
        entered={player.id: player.action for player in view.players if player.action},
        receipts=verdicts(await call.referee.chapter(match, team.id, last)).get(last, []),
        report=await match_report(call, match, team.id),
    )
