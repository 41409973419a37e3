"""A team's own page: it steps trainings, challenges house bots and reads reports."""

from typing import Annotated, Final, get_args

from msgspec import Meta, Struct

from parlour.games.capture import records
from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.reports import match_report
from parlour.games.capture.api.requests import canonical_id
from parlour.games.capture.api.spectators import arena_of
from parlour.games.capture.pages.base import pages
from parlour.games.capture.pages.cards import Card
from parlour.games.capture.records import TeamRecord
from parlour.games.capture.rules import COMPETITION, GAMES, TRAINING, Ground, HouseBot, own_side
from parlour.games.capture.rules.facts import Fact, Resolved
from parlour.games.capture.rules.outcomes import Aftermath, Explained
from parlour.games.capture.rules.receipts import Verdict, verdicts
from parlour.referee import Match
from parlour.referee.history import events_of_chapters
from parlour.web import Call, Problem, Response
from parlour.web.http.network import address_for_phones

_MOST_LISTED: Final = 12
_MOST_SEARCHED: Final = 200
_MOST_EXPLAINED: Final = 500  # actions on one page
_USUAL_TEAM_SIZE: Final = 5


class DeskQuery(Struct, frozen=True):
    ground: str = ""
    before: Annotated[int, Meta(ge=1)] | None = None
    """The rounds that are explained end before this one."""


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

    def listed(matches: list[Match[Ground]]) -> dict[str, Card]:
        own = [match for match in matches if match.state.side_of(team.id) is not None]
        return {match.id: Card.of_match(match, names) for match in own[:_MOST_LISTED]}

    return pages.render(
        call.request,
        "training/choices.html",
        team=team,
        bots=get_args(HouseBot),
        rivals=sorted((name, team_id) for team_id, name in names.items() if team_id != team.id),
        to_sign=0 if team.players else min(_USUAL_TEAM_SIZE, call.settings.ctc_team_size),
        trainings=listed(await call.referee.matches(TRAINING, owner=team.id, newest=_MOST_LISTED)),
        competitions=listed(await call.referee.matches(COMPETITION, newest=_MOST_SEARCHED)),
    )


async def _ground(call: Call, team: TeamRecord, match: Match[Ground]) -> Response:
    own_side(match.state, team.id)
    view = match.game.view(match.state, team.id)
    resolved = view.scoreboard.round
    end = min(call.query(DeskQuery).before or resolved, resolved)
    step = _MOST_EXPLAINED // (sum(player.side == view.side for player in view.players) or 1)
    shown = range(max(end - step, 0), end)
    events = await call.referee.read(lambda connection: events_of_chapters(connection, match, shown))
    return pages.render(
        call.request,
        f"training/{view.scoreboard.kind}.html",
        ground_id=match.id,
        url=address_for_phones(call),
        arena=await arena_of(call, view),
        entered={player.id: player.action for player in view.players if player.action},
        card=Card.of_match(match, await call.referee.look_up(records.team_names)),
        rounds=_explained(match.state, [event.fact for event in events if event.reaches(team.id)]),
        shown=shown,
        step=step,
        report=await match_report(call, match, [team.id]),
    )


def _explained(ground: Ground, facts: list[Fact]) -> dict[int, list[tuple[Verdict, Explained | None]]]:
    """By round, the latest first."""
    aftermaths = {fact.round: Aftermath(ground, fact) for fact in facts if isinstance(fact, Resolved)}
    return {
        number: [(one, aftermaths[number].explain(one) if one.fate == "counted" else None) for one in receipts]
        for number, receipts in reversed(verdicts(facts).items())
    }
