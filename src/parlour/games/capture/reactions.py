"""Joins a tournament to its grounds. Each reaction is committed with its cause, so it happens exactly once."""

from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import insert, literal, select

from parlour.games.capture.records import challengers, teams
from parlour.games.capture.rules import ADMIN, COMPETITION, End, Fact, Ground
from parlour.games.capture.rules.facts import Ended
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.games.capture.rules.tournament.state import Booked, Canceled, Result, Tournament, TournamentFact
from parlour.referee import Match, Reaction, Rules, Transaction


def _run_grounds(transaction: Transaction, _match: Match[Tournament], facts: Sequence[TournamentFact]) -> None:
    for fact in facts:
        if isinstance(fact, Booked):
            host, guest = fact.fixture.teams
            transaction.open(COMPETITION, fact.ground, fact.fixture, owner=host.id)
            if_it_exists = select(literal(fact.ground), teams.c.id).where(teams.c.id == guest.id)
            transaction.execute(insert(challengers).from_select(["match_id", "team_id"], if_it_exists))
        elif isinstance(fact, Canceled):
            for ground_id in fact.grounds:
                if ground := transaction.find(COMPETITION, ground_id):
                    transaction.play(ground, ADMIN, End())


def _report_result(transaction: Transaction, match: Match[Ground], facts: Sequence[Fact]) -> None:
    ground, ended = match.state, facts[-1]
    if ground.booking is None or not isinstance(ended, Ended):
        return
    tournament = transaction.find(TOURNAMENT, ground.booking.tournament)
    if tournament and tournament.state.status == "running":
        one, other = ground.teams
        winner = None if ended.winner is None else ground.side_of(ended.winner)
        unseen = tuple(side for side in (0, 1) if side not in ground.present)
        result = Result(match.id, (one.score, other.score), ground.counted, winner, ended.early, ended.absent, unseen)
        transaction.play(tournament, ADMIN, result)


REACTIONS: Final[dict[Rules[Any], Reaction]] = {TOURNAMENT: _run_grounds, COMPETITION: _report_result}
