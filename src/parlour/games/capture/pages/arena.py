"""The pages that anyone may watch. All of them come from what a spectator may know."""

from collections import Counter
from typing import Final

from parlour.games.capture import records
from parlour.games.capture.api.answers import Score
from parlour.games.capture.api.requests import canonical_id
from parlour.games.capture.api.spectators import arena_in_path
from parlour.games.capture.api.tournament_answers import TournamentSummary
from parlour.games.capture.api.tournaments import tournament_in_path
from parlour.games.capture.pages.base import pages
from parlour.games.capture.rules import COMPETITION, Status, scoreboard
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.web import Call, Response
from parlour.web.http.network import address_for_phones

_MOST_MATCHES: Final = {Status.RUNNING: 32, Status.OPEN: 12, Status.OVER: 24}
_MOST_TOURNAMENTS: Final = 12


@pages.route("")
async def front_page(call: Call) -> Response:
    referee = call.referee
    names = await referee.look_up(records.team_names)
    sizes = Counter(player.team_id for player in await referee.look_up(records.all_players))
    matches = {
        status.value: {
            match.id: Score.of(scoreboard(match.state), names)
            for match in await referee.matches(COMPETITION, status=status.value, newest=most)
            if status is not Status.OVER or match.state.round  # a forfeit at check-in leaves nothing to replay
        }
        for status, most in _MOST_MATCHES.items()
    }
    tournaments = await referee.matches(TOURNAMENT, newest=_MOST_TOURNAMENTS)
    return pages.render(
        call.request,
        "arena/front.html",
        teams={name: sizes[team_id] for team_id, name in names.items()},
        matches=matches,
        tournaments=[TournamentSummary.of(match.state) for match in tournaments],
        url=address_for_phones(call),
    )


@pages.route("/tournaments/{id}")
async def tournament_page(call: Call) -> Response:
    tournament = await tournament_in_path(call)
    names = await call.referee.look_up(records.team_names)
    # A tournament hears of a score only when the match is over.
    playing = [tie.uuid for tie in tournament.matches if tie.uuid and tie.status == "playing"]
    grounds = [await call.referee.find(COMPETITION, ground_id) for ground_id in playing]
    live = {match.id: Score.of(scoreboard(match.state), names) for match in grounds if match}
    return pages.render(call.request, "arena/tournament.html", tournament=tournament, live=live)


@pages.route("/matches/{id}")
async def match_page(call: Call) -> Response:
    arena = await arena_in_path(call)
    return pages.render(call.request, "arena/match.html", arena=arena, match_id=canonical_id(call.path["id"]))
