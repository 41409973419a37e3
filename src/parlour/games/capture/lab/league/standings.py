"""A league's results, team by team."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from parlour.games.capture.lab.league.entries import Entry
from parlour.games.capture.lab.league.playing import Pair, replay_file
from parlour.games.capture.lab.league.ratings import Rating, rate
from parlour.games.capture.lab.results import Side


class Played(NamedTuple):
    """A game, as one of its teams sees it. A forfeit has no sides, seed or replay."""

    opponent: Entry
    network: str
    number: int
    """Among the games of these two teams on this network, from 0."""
    outcome: Literal["win", "draw", "loss"]
    own: Side | None = None
    other: Side | None = None
    seed: int | None = None
    replay: Path | None = None


class Record(list[Played]):
    def on(self, network: str) -> "Record":
        return Record(game for game in self if game.network == network)

    def against(self, opponent: Entry) -> "Record":
        return Record(game for game in self if game.opponent is opponent)

    def number_of(self, outcome: str) -> int:
        return sum(game.outcome == outcome for game in self)

    def total(self, count: str) -> int:
        """Of one of `Tally`'s counts."""
        return sum(getattr(game.own.tally, count) for game in self if game.own)

    @property
    def mean_score(self) -> float | None:
        """In the games that were played. It tells a team that stalls from one that plays on."""
        scores = [game.own.score for game in self if game.own]
        return round(fmean(scores), 1) if scores else None

    @property
    def share(self) -> float:
        """Of its games that it won, with a draw as half."""
        return (self.number_of("win") + self.number_of("draw") / 2) / (len(self) or 1)


@dataclass
class Standing:
    entry: Entry
    record: Record = field(default_factory=Record)
    rating: Rating | None = None
    rank: int = 0


def standings(entries: Sequence[Entry], pairs: Sequence[Pair]) -> list[Standing]:
    """Best first, by share of wins. Equal teams share a rank, and one that could not play is below all that did."""
    table = {entry: Standing(entry) for entry in entries}
    for pair in pairs:
        for side, entry in enumerate(pair.entries):
            table[entry].record += _games(pair, side)

    rated = {entry: number for number, entry in enumerate(e for e in entries if any(g.own for g in table[e].record))}
    wins = [
        (number, rated[game.opponent])
        for entry, number in rated.items()
        for game in table[entry].record
        if game.own and game.outcome == "win"
    ]
    for entry, rating in zip(rated, rate(len(rated), wins) if rated else [], strict=True):
        table[entry].rating = rating

    def merit(one: Standing) -> tuple[bool, float]:
        return not one.entry.problem, one.record.share

    ranked = sorted(table.values(), key=merit, reverse=True)
    merits = list(map(merit, ranked))
    for one, own in zip(ranked, merits, strict=True):
        one.rank = merits.index(own) + 1
    return ranked


def _games(pair: Pair, side: int) -> Iterator[Played]:
    entry, opponent, first = pair.entries[side], pair.entries[1 - side], 2 * pair.number
    if pair.is_forfeit:
        for game in range(pair.games):
            yield Played(opponent, pair.network, first + game, "loss" if entry.problem else "win")
        return
    for game, result in enumerate(pair.results() or []):
        yield Played(
            opponent,
            pair.network,
            first + game,
            "draw" if result.winner is None else "win" if result.winner == side else "loss",
            result.sides[side],
            result.sides[1 - side],
            result.seed,
            replay_file(pair.file, game),
        )
