"""Playing a game with real processes, and what is kept of it when its replay is not."""

from typing import Final, NamedTuple, cast

from msgspec import Struct

from parlour.games.capture.lab.game import Conditions, Game
from parlour.games.capture.lab.players import Processes, Program
from parlour.games.capture.replays.format import Replay
from parlour.games.capture.replays.review import review
from parlour.games.capture.replays.trace import Crash, Tally, Trace
from parlour.games.capture.rules.facts import Resolved

_LAST_LINES: Final = 12


class Pairing(NamedTuple):
    names: tuple[str, str]
    programs: tuple[Program, Program]
    conditions: Conditions


class Trouble(Struct, frozen=True):
    player: str
    round: int
    text: str
    stderr: str = ""


class Side(Struct, frozen=True, rename="camel"):
    score: int
    tally: Tally
    first_crash: Trouble | None
    """Of the player's own making."""
    first_refusal: Trouble | None


class Result(Struct, frozen=True):
    seed: int
    sides: tuple[Side, Side]

    @property
    def winner(self) -> int | None:
        first, second = self.sides
        return None if first.score == second.score else int(second.score > first.score)


def play(pairing: Pairing, seed: int, *, swapped: bool) -> tuple[Result, Replay]:
    """It is for a worker."""
    with Processes(pairing.programs, pairing.conditions.budget) as processes:
        replay = Game(processes, pairing.conditions, seed, swapped=swapped).play(pairing.names)
    return Result(seed, (_side(replay, 0), _side(replay, 1))), replay


def _side(replay: Replay, side: int) -> Side:
    found, crash, refusal = review(replay, side), None, None
    if found.crash:
        round_, player, notes, _ = found.crash
        crash = Trouble(
            player, round_, cast(Crash, notes.crash).detail, "\n".join(notes.stderr.splitlines()[-_LAST_LINES:])
        )
    if found.refusal:
        refusal = Trouble(found.refusal.player, found.refusal.round, found.refusal.notes.errors[0])
    return Side(cast(Resolved, replay.events[-2]).scores[side], cast(Trace, replay.trace).tallies[side], crash, refusal)
