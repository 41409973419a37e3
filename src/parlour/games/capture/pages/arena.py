"""The pages that anyone may watch. All of them come from what a spectator may know."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any, Final

from msgspec import Meta, Struct
from sqlalchemy import Connection, exists

from parlour.core import SPECTATOR
from parlour.games.capture import records
from parlour.games.capture.api.spectators import arena_of, competition_in_path
from parlour.games.capture.api.tournament_answers import TournamentDetails, TournamentSummary, details
from parlour.games.capture.api.tournaments import tournament_in_path
from parlour.games.capture.pages.base import pages
from parlour.games.capture.pages.cards import Card
from parlour.games.capture.rules import COMPETITION, Ground, Status
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.referee import Match
from parlour.referee.match import load_matches
from parlour.storage import tables
from parlour.web import Call, Response
from parlour.web.http.network import address_for_phones

_MOST_RUNNING: Final = 32
_MOST_OPEN: Final = 12
_MOST_REPLAYS: Final = 24
_MOST_TOURNAMENTS: Final = 12
_MOST_FIXTURES: Final = 128


class TournamentQuery(Struct, frozen=True):
    matchday: Annotated[int, Meta(ge=1)] | None = None


@pages.route("")
async def front_page(call: Call) -> Response:
    referee = call.referee
    names = await referee.look_up(records.team_names)
    sizes = Counter(player.team_id for player in await referee.look_up(records.all_players))
    found = {
        "running": await referee.matches(COMPETITION, status=Status.RUNNING.value, newest=_MOST_RUNNING),
        "open": await referee.matches(COMPETITION, status=Status.OPEN.value, newest=_MOST_OPEN),
        "over": await referee.read(_latest_replays),
    }
    matches = {status: {match.id: Card.of_match(match, names) for match in listed} for status, listed in found.items()}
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
    playing = [tie for tie in tournament.matches if tie.status == "playing"]
    grounds = [await call.referee.find(COMPETITION, tie.uuid) for tie in playing if tie.uuid]
    live = {match.id: Card.of_match(match, names) for match in grounds if match}
    spans = _matchday_spans(tournament)
    in_play = next((tie.stage for tie in tournament.matches if tie.status != "over"), 1)
    wanted = call.query(TournamentQuery).matchday or in_play
    shown = next((span for span in spans if wanted in span), spans[-1])
    return pages.render(
        call.request,
        "arena/tournament.html",
        tournament=tournament,
        playing=playing,
        live=live,
        ties=[tie for tie in tournament.matches if tie.stage in shown],
        runs_of=lambda ties: [tuple(run) for _, run in groupby(ties, attrgetter("status"))],
        spans=spans,
        shown=shown,
    )


def _matchday_spans(tournament: TournamentDetails) -> list[range]:
    """The matchdays of each page. The 2,016 matches of 64 teams are too many to read, or to draw every second."""
    end = tournament.matches[-1].stage + 1
    length = _MOST_FIXTURES * (end - 1) // len(tournament.matches)
    return [range(first, min(first + length, end)) for first in range(1, end, length)]


@pages.route("/matches/{id}")
async def match_page(call: Call) -> Response:
    match, names = await competition_in_path(call), await call.referee.look_up(records.team_names)
    context: dict[str, Any] = {"match_id": match.id, "card": Card.of_match(match, names)}
    if match.state.booking and (found := await call.referee.find(TOURNAMENT, match.state.booking.tournament)):
        cup = details(found.state, names)
        for tie, shown in zip(found.state.ties, cup.matches, strict=True):
            if match.id in tie.grounds:
                absent = [
                    name
                    for name, place in zip((shown.team_a, shown.team_b), tie.sides, strict=True)
                    if place in tie.absent
                ]
                context |= {"cup": cup, "tie": shown, "leg": tie.grounds.index(match.id) + 1, "absent": absent}
    arena = await arena_of(call, COMPETITION.view(match.state, SPECTATOR))
    return pages.render(call.request, "arena/match.html", arena=arena, **context)


def _latest_replays(connection: Connection) -> list[Match[Ground]]:
    """A forfeit at check-in has no first round, and leaves nothing to replay."""
    was_played = exists().where(tables.log.c.match_id == tables.matches.c.id, tables.log.c.chapter == 0)
    is_over = tables.matches.c.status == Status.OVER.value
    return load_matches(connection, COMPETITION, is_over, was_played, newest=_MOST_REPLAYS)
