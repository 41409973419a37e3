"""What a team can see of the field in one call, and what became of its actions."""

from collections import Counter
from functools import lru_cache, partial
from statistics import median_low
from typing import Annotated, Final, Self

from msgspec import UNSET, Meta, UnsetType, json, structs

from parlour.core import Viewer, phrase
from parlour.games.capture import records
from parlour.games.capture.api.answers import Answer, PlayerState, RoundScore, Score
from parlour.games.capture.api.callers import caller_and_ground
from parlour.games.capture.api.grounds import after_round
from parlour.games.capture.api.requests import Id, RoundQuery
from parlour.games.capture.api.routing import TEAM, ground_route
from parlour.games.capture.rules import Action, CaptureTheCode, Fact, Ground, PlayerId, TeamId, scoreboard
from parlour.games.capture.rules.facts import Effect, Resolved
from parlour.games.capture.rules.outcomes import Aftermath, Outcome
from parlour.games.capture.rules.receipts import Fate, Verdict, readable_teams, verdicts
from parlour.games.capture.rules.views import view
from parlour.referee import Match
from parlour.referee.history import decoded, steps_standing
from parlour.web import Call, Problem, Response, json_reply
from parlour.web.http.replies import JSON

_MOST_RECEIPTS_INLINE: Final = 5000  # a few milliseconds' work; a long match has hundreds of thousands
_LONGEST_REPORT_SECONDS: Final = 60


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
    ground = (await after_round(game, call, match)).state
    names = await call.referee.look_up(records.team_names)
    current = tuple((one.id, names[one.id]) for one in ground.teams if one.id in names)
    return Response(_field(ground, team.id, current), media_type=JSON)


@lru_cache(maxsize=256)
def _field(ground: Ground, team_id: TeamId, names: tuple[tuple[TeamId, str], ...]) -> bytes:
    """Made once for all of a team's bots, who wake at the same moment."""
    seen = view(ground, team_id)
    teams = seen.scoreboard.teams
    field = Field(
        **structs.asdict(RoundScore.of(seen.scoreboard, dict(names))),
        score=sum(team.score for side, team in enumerate(teams) if side == seen.side),
        opponent_score=sum(team.score for side, team in enumerate(teams) if side != seen.side),
        players=[PlayerState.of(one) for one in seen.players if one.side == seen.side],
        opponents=[PlayerState.of(one) for one in seen.players if one.side != seen.side],
    )
    return json.encode(field)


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
    return json_reply(await match_report(call, match, readable_teams(match.state, caller.viewer)))


async def match_report(call: Call, match: Match[Ground], teams: list[Viewer]) -> MatchReport:
    score = Score.of(scoreboard(match.state), await call.referee.look_up(records.team_names))
    read_steps = partial(call.referee.read, lambda connection: steps_standing(connection, match))
    if match.state.round * len(match.state.players) <= _MOST_RECEIPTS_INLINE:
        return _sum_up(score, await read_steps(), teams)
    lane = call.workers.lane("reports")
    async with lane.one_at_a_time:  # or a few long logs would take every reader, and every core
        return await lane.run(_sum_up, score, await read_steps(), teams, seconds=_LONGEST_REPORT_SECONDS)


def _sum_up(score: Score, steps: list[bytes], teams: list[Viewer]) -> MatchReport:
    events = decoded(Fact, steps)
    facts = (event.fact for team in teams for event in events if event.reaches(team))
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
