"""The players' processes. Whatever one of them does, the others get their lines and their time."""

import selectors
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple, Self

import msgspec

from parlour.games.capture.lab import watch
from parlour.games.capture.lab.game import Failure
from parlour.games.capture.lab.process import Excerpt, Process, describe
from parlour.games.capture.lab.protocol import LONGEST_LINE, Answer, Line, quoted, read_answer
from parlour.games.capture.lab.seat import Seat

_STDERR_BYTES: Final = 4096
_INSPECTION_SECONDS: Final = 0.2
"""While somebody keeps the lab waiting."""
_ROUTINE_SECONDS: Final = 0.6
_EXIT_SECONDS: Final = 0.5
_PATIENCE: Final = 10
"""However busy the machine, nobody is waited for longer than so many times his limit."""


class Program(NamedTuple):
    command: Sequence[str]
    folder: Path


@dataclass(eq=False, slots=True)
class _Player:
    seat: Seat
    process: Process
    unsent: bytes = b""
    output: bytearray = field(default_factory=bytearray)
    failure: Failure | None = None
    """Found while he was not being waited for. It is his answer to the next line."""
    first_seen: tuple[float, watch.Usage] | None = None
    """When an inspection first found him still busy with this line, and what he had used by then."""


class Processes:
    def __init__(self, programs: tuple[Program, Program], budget: float | None) -> None:
        self._programs = programs
        self._budget = budget
        self._selector = selectors.DefaultSelector()
        self._players: dict[Seat, _Player] = {}
        self._unstarted: dict[Seat, Failure] = {}
        self._stderr: defaultdict[Seat, Excerpt] = defaultdict(lambda: Excerpt(_STDERR_BYTES))
        self._spent: defaultdict[Seat, float] = defaultdict(float)
        self._waiting: set[_Player] = set()
        self._answers: dict[Seat, Answer | Failure] = {}
        self._asked_at = self._inspected_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Players get a moment to end by themselves, and to close their files."""
        for player in self._players.values():
            player.process.close_input()
        deadline = time.monotonic() + _EXIT_SECONDS
        for player in self._players.values():
            player.process.status(max(deadline - time.monotonic(), 0))
            player.process.kill()
        self._selector.close()
        watch.kill_strays()

    def start(self, seat: Seat) -> None:
        command, folder = self._programs[seat.side]
        try:
            player = self._players[seat] = _Player(seat, Process(command, folder))
        except OSError as error:
            self._unstarted[seat] = Failure("exit", f"could not run {command[0]}: {error.strerror}")
            return
        for descriptor in (player.process.stdout, player.process.stderr):
            self._selector.register(descriptor, selectors.EVENT_READ, player)

    def kill(self, seat: Seat) -> None:
        if player := self._players.pop(seat, None):
            for descriptor in (player.process.stdin, player.process.stdout, player.process.stderr):
                self._forget(descriptor)
            self._stderr[seat].add(player.process.kill())
            watch.kill_strays(self._leaders())

    def stderr(self, seat: Seat) -> str:
        return self._stderr[seat].take()

    def ask(self, lines: Mapping[Seat, Line], seconds: float) -> Mapping[Seat, Answer | Failure]:
        self._answers, self._asked_at = {}, time.monotonic()
        for seat, line in lines.items():
            self._send(seat, line)
        while self._waiting:
            due = min(
                max(self._asked_at, self._inspected_at) + _INSPECTION_SECONDS, self._inspected_at + _ROUTINE_SECONDS
            )
            for key, _ in self._selector.select(due - time.monotonic()):
                self._serve(key.data, key.fd)
            if time.monotonic() >= due:
                self._inspect(seconds)
        return self._answers

    def _send(self, seat: Seat, line: Line) -> None:
        if failure := self._unstarted.pop(seat, None) or self._players[seat].failure:
            self._answers[seat] = failure
            return
        player = self._players[seat]
        self._waiting.add(player)
        player.first_seen = None
        player.unsent = player.process.write(msgspec.json.encode(line) + b"\n")
        if player.unsent:
            self._selector.register(player.process.stdin, selectors.EVENT_WRITE, player)

    def _serve(self, player: _Player, descriptor: int) -> None:
        process = player.process
        if descriptor == process.stdin:
            player.unsent = process.write(player.unsent)
            if not player.unsent:
                self._forget(descriptor)
        elif (data := process.read(descriptor)) is None:
            return
        elif descriptor == process.stderr:
            self._stderr[player.seat].add(data)
            if not data:
                self._forget(descriptor)
        elif data:
            self._take_output(player, data)
        else:
            status = process.status(_EXIT_SECONDS)
            self._fail(player, Failure("exit", "closed his standard output" if status is None else describe(status)))

    def _take_output(self, player: _Player, data: bytes) -> None:
        player.output += data
        if player in self._waiting and (answer := _answer_of(player)) is not None:
            if isinstance(answer, Failure):
                self._fail(player, answer)
                return
            self._settle(player, answer)
        if player.output and player not in self._waiting:
            self._fail(player, Failure("answer", f"wrote {_shown(player.output)} after his answer"))

    def _inspect(self, seconds: float) -> None:
        families = watch.families(self._leaders())
        if families[None]:
            watch.kill_strays(self._leaders())
        now = time.monotonic()
        for player in self._players.values():
            used = watch.usage(families[player.process.pid])
            if excess := watch.excess(used):
                self._fail(player, Failure("limit", excess))
            elif player not in self._waiting:
                continue
            elif (status := player.process.status()) is not None:
                # He may have answered first, and a child of his may keep the pipe open.
                self._serve(player, player.process.stdout)
                self._fail(player, Failure("exit", describe(status)))
            elif self._time_taken(player, used, now) > seconds or now - self._asked_at > _PATIENCE * seconds:
                self._serve(player, player.process.stdout)
                if player in self._waiting:
                    hint = " (a line must end in a line break)" if player.output else " (is the output flushed?)"
                    self._fail(player, Failure("timeout", f"did not answer within {seconds:g} s{hint}"))
        self._inspected_at = time.monotonic()

    def _time_taken(self, player: _Player, used: watch.Usage, now: float) -> float:
        """Without the time that he waited for a core, so that neither a busy machine nor an opponent can time him out.

        Measuring that at every line would take longer than most answers do, so it begins at the first inspection.
        """
        since, before = player.first_seen = player.first_seen or (now, used)
        not_queued = now - since - (used.queued_seconds - before.queued_seconds)
        return min(since - self._asked_at, _INSPECTION_SECONDS) + max(not_queued, used.cpu_seconds - before.cpu_seconds)

    def _fail(self, player: _Player, failure: Failure) -> None:
        player.failure = player.failure or failure
        self._forget(player.process.stdout)
        if player in self._waiting:
            self._settle(player, failure)

    def _settle(self, player: _Player, answer: Answer | Failure) -> None:
        self._waiting.remove(player)
        self._spent[player.seat] += time.monotonic() - self._asked_at
        if self._budget is not None and self._spent[player.seat] > self._budget:
            answer = Failure("timeout", f"used up his {self._budget:g} s for the game", final=True)
        self._answers[player.seat] = answer

    def _forget(self, descriptor: int) -> None:
        if descriptor in self._selector.get_map():
            self._selector.unregister(descriptor)

    def _leaders(self) -> set[int]:
        return {player.process.pid for player in self._players.values()}


def _answer_of(player: _Player) -> Answer | Failure | None:
    """Takes it from his output. None until the line is whole."""
    line, ended, rest = bytes(player.output).partition(b"\n")
    if len(line) > LONGEST_LINE:
        return Failure("answer", f"wrote a line of more than {LONGEST_LINE // 1024} KiB")
    if not ended:
        return None
    if player.unsent:
        return Failure("answer", "answered a line that he had not read")
    player.output = bytearray(rest)
    answer = read_answer(line)
    return Failure("answer", f"wrote {_shown(line)}, which is not a JSON object") if answer is None else answer


def _shown(output: bytes | bytearray) -> str:
    return quoted(output[:400].decode(errors="replace"))
