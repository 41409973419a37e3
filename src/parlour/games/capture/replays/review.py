"""Where one team of the lab won its points, and what went wrong for it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from parlour.games.capture.replays.format import Replay
from parlour.games.capture.replays.trace import PlayerRound, Trace
from parlour.games.capture.rules import PlayerId
from parlour.games.capture.rules.facts import Resolved, Started


class Example(NamedTuple):
    round: int
    player: PlayerId
    notes: PlayerRound
    times: int = 1

    @property
    def outcome(self) -> str | None:
        return self.notes.outcome


@dataclass
class Review:
    points_when_whole: int = 0
    points_when_split: int = 0
    points_when_short: int = 0
    """While a process of either team was down, but for partitions. So both teams' points are of the same rounds."""
    idle: int = 0
    noted: int = 0
    """How many of its messages the trace has."""
    crash: Example | None = None
    """The first of a player's own making."""
    refusal: Example | None = None
    outcomes: list[Example] = field(default_factory=list)
    """The first of each kind, commonest first."""


def review(replay: Replay, side: int) -> Review:
    team, rounds = cast(Started, replay.events[0]).players[side], cast(Trace, replay.trace).rounds
    found = Review()
    for round_, report in zip(rounds, cast(list[Resolved], replay.events[1:-1]), strict=True):
        point = report.holder in team
        if round_.cut_off:
            found.points_when_split += point
        elif any(notes.down or notes.crash for notes in round_.players.values()):
            found.points_when_short += point
        else:
            found.points_when_whole += point
        found.noted += sum(message.sender in team for message in round_.messages)

    turns = [Example(number, player, round_.players[player]) for number, round_ in enumerate(rounds) for player in team]
    found.idle = sum(not (one.notes.action or one.notes.down or one.notes.crash) for one in turns)
    found.crash = next((one for one in turns if one.notes.crash and one.notes.crash.cause != "killed"), None)
    found.refusal = next((one for one in turns if one.notes.errors), None)
    first = {one.outcome: one for one in reversed(turns)}
    counts = Counter(one.outcome for one in turns if one.outcome)
    found.outcomes = [first[outcome]._replace(times=times) for outcome, times in counts.most_common()]
    return found
