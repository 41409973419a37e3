"""The lecturer's page. The shell is public; the lists in it take the admin token."""

from typing import get_args

from parlour.games.capture.api.team_tokens import enrolled_teams
from parlour.games.capture.api.tournament_answers import details
from parlour.games.capture.api.tournaments import NewTournament
from parlour.games.capture.pages.base import pages
from parlour.games.capture.rules import HouseBot
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.web import Call, Response


@pages.route("/admin")
async def admin_page(call: Call) -> Response:
    return pages.render(call.request, "admin/page.html", house_bots=get_args(HouseBot), defaults=NewTournament())


@pages.route("/admin/lists")
async def admin_lists(call: Call) -> Response:
    teams = await enrolled_teams(call)
    names = {team.uuid: team.team_name for team in teams}
    tournaments = [details(match.state, names) for match in reversed(await call.referee.matches(TOURNAMENT))]
    return pages.render(call.request, "admin/lists.html", teams=teams, tournaments=tournaments)
