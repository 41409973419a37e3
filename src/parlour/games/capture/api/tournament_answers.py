"""A tournament on the wire."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, Self

from msgspec import UNSET, UnsetType, structs

from parlour.games.capture.api.answers import Answer
from parlour.games.capture.api.requests import Id
from parlour.games.capture.rules import Status, TeamId
from parlour.games.capture.rules.tournament.standings import champion, standings
from parlour.games.capture.rules.tournament.state import Decider, Format, Place, Tie, Tournament

_TIE_STATUSES: dict[Status, Literal["waiting", "playing", "over"]] = {
    Status.OPEN: "waiting",
    Status.RUNNING: "playing",
    Status.OVER: "over",
}


class TournamentSummary(Answer, frozen=True, kw_only=True):
    uuid: Id
    name: str
    format: Format
    status: Literal["running", "over", "canceled"]
    team_size: int
    rounds: int
    round_millis: int
    look_shows_actions: bool
    sealed: bool
    legs: int

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        plan = tournament.plan
        return cls(
            uuid=tournament.id,
            name=plan.name,
            format=plan.format,
            status=tournament.status,
            team_size=plan.team_size,
            legs=plan.legs,
            **structs.asdict(plan.settings),
        )


class TableRow(Answer, frozen=True, kw_only=True):
    rank: int
    team_name: str
    points: int
    played: int
    won: int
    drawn: int
    lost: int
    forfeits: int
    scored: int
    conceded: int
    counted_actions: int


class Leg(Answer, frozen=True):
    """One that is over."""

    uuid: Id
    score_team_a: int
    score_team_b: int


class TournamentMatch(Answer, frozen=True, kw_only=True):
    """`uuid` is its latest competition's, once one is open. A team that no earlier match has named is left out.
    Where there are several `legs`, the scores are their sums.
    """

    uuid: Id | UnsetType = UNSET
    stage: int
    status: Literal["waiting", "playing", "over"]
    team_a: str | UnsetType = UNSET
    team_b: str | UnsetType = UNSET
    score_team_a: int
    score_team_b: int
    winner: str | UnsetType = UNSET
    decided_by: Decider | Literal["draw", "void"] | UnsetType = UNSET
    legs: tuple[Leg, ...] | UnsetType = UNSET


class TournamentDetails(TournamentSummary, frozen=True, kw_only=True):
    """`teamSizeSetBy` names the teams that had no more players than that, if another had."""

    team_size_set_by: list[str]
    champion: str | UnsetType = UNSET
    standings: list[TableRow]
    matches: list[TournamentMatch]


class NextMatch(Answer, frozen=True):
    """Without `tournament` you have no match to come, so far. With `competition`, join it unless it has started."""

    tournament: Id | UnsetType = UNSET
    competition: Id | UnsetType = UNSET


def details(tournament: Tournament, current_names: Mapping[TeamId, str]) -> TournamentDetails:
    return _details(tournament, tuple(current_names.get(team.id, team.name) for team in tournament.plan.entrants))


@lru_cache(maxsize=16)
def _details(tournament: Tournament, names: tuple[str, ...]) -> TournamentDetails:
    """Made once for all who watch: 64 teams play 2,016 matches."""
    rows = standings(tournament)
    stayed_away = {row.place for row in rows if row.stayed_away}

    def named(place: Place | None) -> str | UnsetType:
        return UNSET if place is None else names[place]

    def match(tie: Tie) -> TournamentMatch:
        grounds = tie.grounds
        legs = tuple(Leg(ground, *scores) for ground, scores in zip(grounds, tie.legs, strict=False))
        if tie.winner in stayed_away and tie.decided_by == "forfeit":  # its opponent was deleted
            in_knockout = tournament.plan.format == "knockout"
            tie = structs.replace(tie, winner=tie.winner if in_knockout else None, is_void=True)
            tie = structs.replace(tie, decided_by="bye" if in_knockout else None)
        if tournament.is_canceled and tie.status is not Status.OVER:
            tie = structs.replace(tie, status=Status.OVER, is_void=True)
        undecided: Literal["draw", "void"] = "void" if tie.is_void else "draw"
        return TournamentMatch(
            uuid=grounds[-1] if grounds else UNSET,
            stage=tie.stage + 1,
            status=_TIE_STATUSES[tie.status],
            team_a=named(tie.sides[0]),
            team_b=named(tie.sides[1]),
            score_team_a=tie.scores[0],
            score_team_b=tie.scores[1],
            winner=named(tie.winner),
            decided_by=(tie.decided_by or undecided) if tie.status is Status.OVER else UNSET,
            legs=legs if tournament.plan.legs > 1 else UNSET,
        )

    table = [
        TableRow(
            rank=rank,
            team_name=names[row.place],
            points=row.points,
            played=row.played,
            won=row.won,
            drawn=row.drawn,
            lost=row.lost,
            forfeits=row.forfeits,
            scored=row.scored,
            conceded=row.conceded,
            counted_actions=row.counted,
        )
        for rank, row in enumerate(rows, 1)
    ]
    summary = structs.asdict(TournamentSummary.of(tournament))
    return TournamentDetails(
        **summary,
        team_size_set_by=[names[place] for place in tournament.plan.size_set_by],
        champion=named(champion(tournament, rows[0])),
        standings=table,
        matches=list(map(match, tournament.ties)),
    )
