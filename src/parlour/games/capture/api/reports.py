"""What a team can see of the field in one call, and what became of its actions."""

import asyncio
from collections import Counter
from statistics import median_low
from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType, structs

from parlour.core import phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import Answer, PlayerState, RoundScore, Score
from parlour.games.capture.api.callers import caller_and_ground
from parlour.games.capture.api.grounds import after_round
from parlour.games.capture.api.requests import Id, RoundQuery
from parlour.games.capture.api.routing import TEAM, ground_route
from parlour.games.capture.rules import Action, CaptureTheCode, Fact, Ground, PlayerId, scoreboard
from parlour.games.capture.rules.facts import Effect, Resolved
from parlour.games.capture.rules.outcomes import Aftermath, Outcome
from parlour.games.capture.rules.receipts import Fate, Verdict, readable_teams, verdicts
from parlour.referee import Match
from parlour.web import Call, Problem, Response, json_reply


class Field(RoundScore, frozen=True, kw_only=True):
    """The score, and a look at every player who is seated. `score` and `opponentScore` are from your side."""

    score: int
    opponent_score: int
    players: list[PlayerState]
    opponents: list[PlayerState]


class ActionReceipt(Answer, frozen=True):
    """`millisLeft` is the time that the round still had, and is negative for a late action."""

    player: Id
    status: Fate
    action: Action | UnsetType = UNSET
    target: Id | UnsetType = UNSET
    millis_left: int | UnsetType = UNSET
    reason: str | UnsetType = UNSET

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        return cls(*(UNSET if value is None else value for value in structs.astuple(verdict)))  # type: ignore[arg-type]


class ActionOutcome(Answer, frozen=True):
    """What came of an action that counted. `other` is the player who had a hand in it."""

    player: Id
    outcome: Outcome
    other: Id | UnsetType = UNSET


class RoundReport(Answer, frozen=True, kw_only=True):
    """What took effect, in order, and a receipt for each of your players. The admin gets both teams', once unsealed."""

    round: int
    effects: tuple[Effect, ...]
    holder: Id | UnsetType = UNSET
    scores: tuple[int, ...]
    receipts: list[ActionReceipt]
    outcomes: list[ActionOutcome]


class Tally(Answer, frozen=True, kw_only=True):
    """The times are those of the actions that counted."""

    counted: int
    late: int
    refused: int
    missing: int
    median_millis_left: int | UnsetType = UNSET
    least_millis_left: int | UnsetType = UNSET

    @classmethod
    def of(cls, found: list[Verdict]) -> Self:
        fates = Counter(verdict.fate for verdict in found)
        spare = [one.millis_left for one in found if one.fate == "counted" and one.millis_left is not None]
        return cls(
            counted=fates["counted"],
            late=fates["late"],
            refused=fates["refused"],
            missing=fates["missing"],
            median_millis_left=median_low(spare) if spare else UNSET,
            least_millis_left=min(spare, default=UNSET),
        )


class MatchReport(Score, frozen=True, kw_only=True):
    """The receipts of the rounds so far, summed up. `reasons` counts the refusals."""

    total: Tally
    players: dict[Id, Tally]
    reasons: dict[str, int]


@ground_route("GET", "/{kind}/{id}/field", auth=TEAM, query=RoundQuery, answers={200: Field}, errors=(400, 412))
async def read_field(game: CaptureTheCode, call: Call) -> Response:
    """Wait for a round, and look at every player.

    It waits as `/round` does, and shows no more than a free look at each player would.
    """
    caller, match = await caller_and_ground(game, call)
    team = caller.require_team()
    view = game.view((await after_round(game, call, match)).state, team.id)
    score = RoundScore.of(view.scoreboard, await call.referee.look_up(records.team_names))
    teams = view.scoreboard.teams
    field = Field(
        **structs.asdict(score),
        score=sum(team.score for side, team in enumerate(teams) if side == view.side),
        opponent_score=sum(team.score for side, team in enumerate(teams) if side != view.side),
        players=[PlayerState.of(seen) for seen in view.players if seen.side == view.side],
        opponents=[PlayerState.of(seen) for seen in view.players if seen.side != view.side],
    )
    return json_reply(field)


@ground_route(
    "GET",
    "/{kind}/{id}/round/{number}",
    parameters={"number": Annotated[int, Meta(ge=0)]},
    answers={200: RoundReport},
    errors=(403, 404, 412),
)
async def read_round(game: CaptureTheCode, call: Call) -> Response:
    """Read what happened in a resolved round, with your players' receipts."""
    caller, match = await caller_and_ground(game, call)
    text, resolved = call.path["number"], match.state.round
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) < resolved):
        raise Problem(
            404, phrase("there is no such resolved round: {resolved} are resolved, counted from 0", resolved=resolved)
        )
    viewers = readable_teams(match.state, caller.viewer) or [caller.viewer]
    facts = [fact for viewer in viewers for fact in await call.referee.chapter(match, viewer, int(text))]
    what = next(fact for fact in facts if isinstance(fact, Resolved))
    receipts, aftermath = verdicts(facts).get(what.round, []), Aftermath(match.state, what)
    explained = {one.player: aftermath.explain(one) for one in receipts if one.fate == "counted"}
    report = RoundReport(
        round=what.round,
        effects=what.effects,
        holder=what.holder or UNSET,
        scores=what.scores,
        receipts=list(map(ActionReceipt.of, receipts)),
        outcomes=[ActionOutcome(player, outcome, other or UNSET) for player, (outcome, other) in explained.items()],
    )
    return json_reply(report)


@ground_route("GET", "/{kind}/{id}/report", answers={200: MatchReport}, errors=(403, 412))
async def read_report(game: CaptureTheCode, call: Call) -> Response:
    """Read how many of your players' actions counted, and how much time they had to spare."""
    caller, match = await caller_and_ground(game, call)
    teams = readable_teams(match.state, caller.viewer)
    facts = [fact for team in teams for fact in await call.referee.history(match, team)]
    return json_reply(await match_report(call, match, facts))


async def match_report(call: Call, match: Match[Ground], facts: list[Fact]) -> MatchReport:
    score = Score.of(scoreboard(match.state), await call.referee.look_up(records.team_names))

    def sum_up() -> MatchReport:
        every = [verdict for found in verdicts(facts).values() for verdict in found]
        by_player: dict[PlayerId, list[Verdict]] = {}
        for verdict in every:
            by_player.setdefault(verdict.player, []).append(verdict)
        return MatchReport(
            **structs.asdict(score),
            total=Tally.of(every),
            players={player: Tally.of(found) for player, found in by_player.items()},
            reasons=Counter(verdict.why for verdict in every if verdict.why),
        )

    return await asyncio.to_thread(sum_up)  # up to 400,000 receipts
