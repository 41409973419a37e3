"""The table. Equal bots draw nearly every match, so most of this is tie-breaks."""

from collections import Counter
from typing import Final

from msgspec import Struct

from parlour.games.capture.rules.ground import Status
from parlour.games.capture.rules.tournament.state import Place, Tie, Tournament

WIN: Final = 3
DRAW: Final = 1


class Standing(Struct):
    place: Place
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    forfeits: int = 0
    scored: int = 0
    conceded: int = 0
    counted: int = 0
    """Actions that came in time and were accepted."""
    stage: int = 0
    """How far it came in a knockout."""
    came: bool = False
    """Whether it has turned up for any match."""

    @property
    def stayed_away(self) -> bool:
        return self.forfeits > 0 and not self.came

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def standings(tournament: Tournament) -> list[Standing]:
    """Those who turned up come first. Then by points (in a knockout, by how far each came), points against those
    who are level, score difference, counted actions, and last by lot.
    """
    came = {place for tie in tournament.ties for place in tie.came}
    rows = [Standing(place, came=place in came) for place in range(len(tournament.plan.entrants))]
    for tie in tournament.ties:
        for side, place in enumerate(tie.sides):
            if place is not None:
                _enter(rows[place], tie, side)
    merit = [row.stage if tournament.plan.format == "knockout" else row.points for row in rows]
    among_equals: Counter[Place] = Counter()
    for tie in tournament.ties:
        one, other = tie.sides
        if one is not None and other is not None and merit[one] == merit[other] and tie.status is Status.OVER:
            among_equals.update({place: _points(tie, place) for place in (one, other) if place in came})

    def rank(row: Standing) -> tuple[int, ...]:
        lot = tournament.lots.index(row.place)
        attendance = row.came - row.stayed_away
        return attendance, merit[row.place], among_equals[row.place], row.scored - row.conceded, row.counted, -lot

    return sorted(rows, key=rank, reverse=True)


def champion(tournament: Tournament, first: Standing) -> Place | None:
    """There is none if the first in the table never turned up, or did not win a knockout's final."""
    has_won = tournament.plan.format != "knockout" or tournament.ties[-1].winner == first.place
    return first.place if tournament.status == "over" and first.came and has_won else None


def _enter(row: Standing, tie: Tie, side: int) -> None:
    if row.came:
        row.stage = max(row.stage, tie.stage + (tie.winner == row.place))
    if tie.status is not Status.OVER or None in tie.sides:
        return
    if tie.winner == row.place and not row.came and row.place not in tie.absent:
        return  # a walkover counts once the team has shown that it exists
    points = _points(tie, row.place)
    row.played += 1
    row.won += points == WIN
    row.drawn += points == DRAW
    row.lost += points == 0
    row.forfeits += row.place in tie.absent or (tie.decided_by == "forfeit" and tie.winner != row.place)
    row.scored += tie.scores[side]
    row.conceded += tie.scores[1 - side]
    row.counted += tie.counted[side]


def _points(tie: Tie, place: Place) -> int:
    if tie.winner is None:
        return 0 if tie.is_void else DRAW
    return WIN if tie.winner == place and place not in tie.absent else 0  # 0.1.0 drew lots among the absent
