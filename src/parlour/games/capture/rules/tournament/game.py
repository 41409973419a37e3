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
    Drop,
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


class Tournaments(MatchRules[Opening, Tournament, Result | Drop | Cancel, TournamentFact, Tournament]):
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
        return _book(tournament)

    def apply(
        self, state: Tournament, actor: Viewer, move: Result | Drop | Cancel, now: Instant, chance: Chance
    ) -> Outcome:
        if state.status != "running":
            raise Refusal(Reason.NOT_OPEN, phrase("the tournament is {status}", status=state.status))
        playing = {tie.grounds[-1]: tie for tie in state.ties if tie.status is Status.RUNNING}
        if isinstance(move, Cancel):
            return Step(replace(state, is_canceled=True), (Event(EVERYONE, Canceled(tuple(playing))),))
        if isinstance(move, Drop):
            gone = [place for place, team in enumerate(state.plan.entrants) if team.id == move.team]
            return _book(replace(state, deleted=(*state.deleted, *gone))) if gone else Step(state)
        if move.ground not in playing:
            raise Refusal(Reason.NOT_OPEN, "the tournament is not playing that match")
        tie = _with_leg(playing[move.ground], move)
        state = replace(state, missing=tuple(sorted({*state.missing} - {*tie.sides} | {*tie.absent})))
        if not move.early and len(tie.legs) < state.plan.legs:
            ties = tuple(tie if one.id == tie.id else one for one in state.ties)
            booked = Step(replace(state, ties=ties), (_booking(state, tie),))
        else:
            booked = _book(_settle(state, _judge(state, tie, move)))
        return Step(booked.state, (Event(EVERYONE, Decided(move.ground)), *booked.events))

    def view(self, state: Tournament, viewer: Viewer) -> Tournament:
        return state

    def status(self, state: Tournament) -> str:
        return state.status


def _with_leg(tie: Tie, result: Result) -> Tie:
    return replace(
        tie,
        legs=(*tie.legs, result.scores),
        scores=(tie.scores[0] + result.scores[0], tie.scores[1] + result.scores[1]),
        counted=(tie.counted[0] + result.counted[0], tie.counted[1] + result.counted[1]),
        absent=tuple(tie.places[side] for side in result.absent),
        unseen=() if tie.legs else tuple(tie.places[side] for side in sorted({*result.absent, *result.unseen})),
    )


def _judge(tournament: Tournament, tie: Tie, last: Result) -> Tie:
    """Whoever forfeits a leg forfeits the tie."""
    sides = tie.places
    if last.early and last.winner is not None:
        return replace(tie, winner=sides[last.winner], decided_by="forfeit")
    if not last.early and tie.scores[0] != tie.scores[1]:
        return replace(tie, winner=sides[tie.scores[1] > tie.scores[0]], decided_by="score")
    tie = replace(tie, is_void=last.early)
    there = [place for place in tie.came if place not in tie.absent]
    if tournament.plan.format != "knockout" or not there:
        return tie
    if len(there) == 1:
        return replace(tie, winner=there[0], decided_by="forfeit")
    if tie.counted[0] != tie.counted[1]:
        return replace(tie, winner=sides[tie.counted[1] > tie.counted[0]], decided_by="counted-actions")
    return replace(tie, winner=min(sides, key=tournament.lots.index), decided_by="lot")


def _without_play(tournament: Tournament) -> Iterator[Tie]:
    """The verdicts on ties that lack a team: it was deleted, or nobody came through from the stage before."""
    if tournament.plan.format != "knockout" and not tournament.deleted:
        return
    stages: dict[int, list[Tie]] = {}
    for tie in tournament.ties:
        stages.setdefault(tie.stage, []).append(tie)
    for stage, ties in stages.items():
        before = stages.get(stage - 1, []) if tournament.plan.format == "knockout" else []
        for slot, tie in enumerate(ties):
            left = [place for place in tie.places if place not in tournament.deleted]
            is_drawn = all(feeder.status is Status.OVER for feeder in before[2 * slot : 2 * slot + 2])
            if tie.status is Status.OPEN and is_drawn and len(left) < 2:
                is_walkover = None not in tie.sides
                yield replace(
                    tie,
                    winner=left[0] if left else None,
                    decided_by=None if not left else "forfeit" if is_walkover else "bye",
                    absent=tuple(place for place in tie.places if place not in left),
                    is_void=not left,
                    is_walkover=is_walkover,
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
    while verdicts := list(_without_play(tournament)):
        for tie in verdicts:
            tournament = _settle(tournament, tie)
    starting = {tie.id: replace(tie, status=Status.RUNNING) for tie in _ready(tournament)}
    ties = tuple(starting.get(tie.id, tie) for tie in tournament.ties)
    return Step(replace(tournament, ties=ties), tuple(_booking(tournament, tie) for tie in starting.values()))


def _ready(tournament: Tournament) -> Iterator[Tie]:
    """The earliest ties whose teams are free, without waiting for a stage to end. A house bot is always free."""
    plan = tournament.plan
    playing = [tie for tie in tournament.ties if tie.status is Status.RUNNING]
    room = plan.most_at_once - len(playing)
    busy = {place for tie in playing for place in tie.places}
    for tie in tournament.ties:
        if room <= 0 or tie.status is not Status.OPEN or None in tie.sides:
            continue
        if busy.isdisjoint(teams := [place for place in tie.places if not plan.entrants[place].house]):
            room -= 1
            busy.update(teams)
            yield tie


def _booking(tournament: Tournament, tie: Tie) -> Event[TournamentFact]:
    """Of a tie's next leg. The sides take turns to kick off, and an odd last leg is left to chance."""
    plan, leg = tournament.plan, len(tie.legs)
    has_missed = any(place in tournament.missing for place in tie.places)
    wait = min(plan.check_in_millis, SECOND_CHANCE_MILLIS) if has_missed else plan.check_in_millis
    teams = tuple(plan.entrants[place] for place in tie.places)
    kick_off = leg % 2 if leg < plan.legs - plan.legs % 2 else None
    fixture = Fixture(tournament.id, teams, plan.settings, plan.team_size, wait, kick_off)
    return Event(EVERYONE, Booked(tie.grounds[-1], fixture))


TOURNAMENT: Final = Tournaments()
