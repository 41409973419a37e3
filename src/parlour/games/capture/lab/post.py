"""The messages of a game on their way, and the note that is kept of each."""

from collections import defaultdict
from typing import Final

from msgspec import Raw

from parlour.games.capture.lab.network import Faults
from parlour.games.capture.lab.protocol import Received
from parlour.games.capture.lab.seat import Seat
from parlour.games.capture.replays.trace import Loss, Message, Trace

# For each team, so that one that floods the network neither fills the disk nor crowds the other out of the replay.
_MOST_NOTED: Final = 30_000
_MOST_BODY_BYTES: Final = 1_000_000


class Post:
    """Times are in ticks since the start of the game."""

    def __init__(self, faults: Faults, trace: Trace) -> None:
        self._faults = faults
        self._trace = trace
        self._due: defaultdict[tuple[int, str], list[tuple[Message, bytes, int]]] = defaultdict(list)
        self._bodies: dict[bytes, int] = {}
        self._body_bytes = [0, 0]

    def send(self, now: int, sender: Seat, to: Seat, body: bytes) -> None:
        round_, tally = self._trace.rounds[-1], self._trace.tallies[sender.side]
        message = Message(sender.id, to.id, now % self._trace.ticks, None, [])
        tally.sent += 1
        if tally.sent <= _MOST_NOTED:
            message.body = self._keep(body, sender.side)
            round_.messages.append(message)
        if (sender.number in round_.cut_off) != (to.number in round_.cut_off):
            self._lose(message, "cut", sender.side)
        elif delays := self._faults.delays(now, sender.number, to.number):
            for delay in delays:
                self._due[now + delay, to.id].append((message, body, delay))
        else:
            self._lose(message, "dropped", sender.side)

    def deliver(self, now: int, to: Seat) -> list[Received]:
        """What reaches a player now, in the order in which it was sent. It is lost if his process is not running."""
        inbox = []
        for message, body, delay in self._due.pop((now, to.id), ()):
            if to.is_running:
                inbox.append(Received(message.sender, Raw(body)))
                self._trace.tallies[to.side].late += delay > 1 and not message.delays
                self._trace.tallies[to.side].lost -= message.loss is not None  # its first copy came before his restart
                message.delays.append(delay)
                message.loss = None
            elif not (message.delays or message.loss):
                self._lose(message, "down", to.side)
        return inbox

    def _lose(self, message: Message, loss: Loss, side: int) -> None:
        message.loss = loss
        self._trace.tallies[side].lost += 1

    def _keep(self, body: bytes, side: int) -> int | None:
        if body not in self._bodies and self._body_bytes[side] < _MOST_BODY_BYTES:
            self._body_bytes[side] += len(body)
            self._bodies[body] = len(self._trace.bodies)
            self._trace.bodies.append(body.decode())
        return self._bodies.get(body)
