"""A tournament from its draw to its last result."""

from collections.abc import Iterator
from typing import Final, TypeAlias
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer, phrase
from parlour.games.capture.rules.ground import Status
from parlour.games.capture.rules.moves import Fixture, Reason
from parlour.games.capture.rules.tournament import draw
from parlour.games.capture.rules.tournament.state import (
    Booked,
    Cancel,
    Canceled,
    Decided,
    Decider,
    Place,
    Plan,
    Result,
    Tie,
    Tournament,
    TournamentFact,
)

Outcome: TypeAlias = Step[Tournament, TournamentFact]

SECOND_CHANCE_MILLIS: Final = 5000
"""All that a team is waited for once it has missed a match, so that it doesn't hold up each opponent in turn."""


class Opening(Struct, frozen=True):
    id: str
    plan: Plan


class Tournaments(MatchRules[Opening, Tournament, Result | Cancel, TournamentFact, Tournament]):
    name = "ctc-tournament"
    format = 1
    state_type = Tournament
    fact_type = TournamentFact

    def setup(self, config: Opening, now: Instant, chance: Chance) -> Outcome:
        count = len(config.plan.entrants)
        pairings = (draw.knockout if config.plan.format == "knockout" else draw.round_robin)(count)
        ties = tuple(
            Tie(str(UUID(chance.token("ground", number, digits=32), version=4)), stage, sides)
            for number, (stage, sides) in enumerate(pairings)
        )
        tournament = Tournament(config.id, config.plan, ties, tuple(chance.stream("lots").sample(range(count), count)))
        for tie in ties:
            if tie.stage == 0 and tie.sides[1] is None:
                tournament = _settle(tournament, replace(tie, winner=tie.sides[0], decided_by="bye"))
        return _book(tournament)

    def apply(self, state: Tournament, actor: Viewer, move: Result | Cancel, now: Instant, chance: Chance) -> Outcome:
        if state.status != "running":
            raise Refusal(Reason.NOT_OPEN, phrase("the tournament is {status}", status=state.status))
        playing = {tie.id: tie for tie in state.ties if tie.status is Status.RUNNING}
        if isinstance(move, Cancel):
            return Step(replace(state, is_canceled=True), (Event(EVERYONE, Canceled(tuple(playing))),))
        if move.ground not in playing:
            raise Refusal(Reason.NOT_OPEN, "the tournament is not playing that match")
        tie = _judge(state, playing[move.ground], move)
        missing = tuple(sorted({*state.missing} - {*tie.sides} | {*tie.absent}))
        booked = _book(replace(_settle(state, tie), missing=missing))
        return Step(booked.state, (Event(EVERYONE, Decided(tie.id)), *booked.events))

    def view(self, state: Tournament, viewer: Viewer) -> Tournament:
        return state

    def status(self, state: Tournament) -> str:
        return state.status


def places(tie: Tie) -> list[Place]:
    return [place for place in tie.sides if place is not None]


def _judge(tournament: Tournament, tie: Tie, result: Result) -> Tie:
    sides = places(tie)
    winner = None if result.winner is None else sides[result.winner]
    decided_by: Decider | None = None if winner is None else "forfeit" if result.early else "score"
    if winner is None and tournament.plan.format == "knockout":  # someone has to go on
        if result.counted[0] != result.counted[1]:
            winner, decided_by = sides[result.counted[1] > result.counted[0]], "counted-actions"
        else:
            winner, decided_by = min(sides, key=tournament.lots.index), "lot"
    return replace(
        tie,
        scores=result.scores,
        counted=result.counted,
        absent=tuple(sides[side] for side in result.absent),
        winner=winner,
        decided_by=decided_by,
        is_void=result.early and result.winner is None,
    )


def _settle(tournament: Tournament, tie: Tie) -> Tournament:
    ties = [replace(tie, status=Status.OVER) if one.id == tie.id else one for one in tournament.ties]
    following = [at for at, one in enumerate(ties) if one.stage == tie.stage + 1]
    if tournament.plan.format == "knockout" and following:
        slot, side = divmod([one.id for one in ties if one.stage == tie.stage].index(tie.id), 2)
        one, other = ties[following[slot]].sides
        ties[following[slot]] = replace(ties[following[slot]], sides=(one, tie.winner) if side else (tie.winner, other))
    return replace(tournament, ties=tuple(ties))


def _book(tournament: Tournament) -> Outcome:
    starting = {tie.id: tie for tie in _ready(tournament)}
    ties = tuple(replace(tie, status=Status.RUNNING) if tie.id in starting else tie for tie in tournament.ties)
    events = tuple(Event(EVERYONE, Booked(tie.id, _fixture(tournament, tie))) for tie in starting.values())
    return Step(replace(tournament, ties=ties), events)


def _ready(tournament: Tournament) -> Iterator[Tie]:
    """The earliest ties whose teams are free, without waiting for a stage to end. A house bot is always free."""
    plan = tournament.plan
    playing = [tie for tie in tournament.ties if tie.status is Status.RUNNING]
    room = plan.most_at_once - len(playing)
    busy = {place for tie in playing for place in places(tie)}
    for tie in tournament.ties:
        teams = [place for place in places(tie) if not plan.entrants[place].house]
        if room > 0 and tie.status is Status.OPEN and None not in tie.sides and busy.isdisjoint(teams):
            room -= 1
            busy.update(teams)
            yield tie


def _fixture(tournament: Tournament, tie: Tie) -> Fixture:
    plan, sides = tournament.plan, places(tie)
    has_missed = any(place in tournament.missing for place in sides)
    wait = min(plan.check_in_millis, SECOND_CHANCE_MILLIS) if has_missed else plan.check_in_millis
    return Fixture(tournament.id, tuple(plan.entrants[place] for place in sides), plan.settings, plan.team_size, wait)


TOURNAMENT: Final = Tournaments()
