"""What the lab noted of a game, beyond what the field shows: actions, messages, faults and standard error."""

from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.games.capture.rules import Action, PlayerId
from parlour.games.capture.rules.outcomes import Outcome

Cause: TypeAlias = Literal["killed", "exit", "timeout", "answer", "limit"]
"""Only `killed` is the network's doing. The others are the player's own."""

Loss: TypeAlias = Literal["dropped", "cut", "down"]
"""By chance, by a partition, or because its addressee's process was not running."""


class Crash(Struct, frozen=True):
    tick: int
    cause: Cause
    detail: str


class Message(Struct, array_like=True):
    sender: PlayerId
    to: PlayerId
    tick: int
    body: int | None
    """Its place in `Trace.bodies`, or None if there was no room left for it."""
    delays: list[int]
    """For each copy that arrived, how many ticks it took."""
    loss: Loss | None = None


class PlayerRound(Struct, omit_defaults=True):
    action: Action | None = None
    target: PlayerId | None = None
    tick: int | None = None
    """When he acted."""
    outcome: Outcome | None = None
    other: PlayerId | None = None
    """Who else had a hand in the outcome."""
    errors: list[str] = []
    stderr: str = ""
    crash: Crash | None = None
    down: bool = False
    """His process had crashed in an earlier round."""
    restarted: bool = False


class RoundTrace(Struct, omit_defaults=True):
    players: dict[PlayerId, PlayerRound]
    messages: list[Message] = []
    """Those that were sent in this round, whenever they arrived."""
    cut_off: list[int] = []
    """During a partition, the numbers of the players on its smaller side, in both teams."""


class Tally(Struct):
    """One team's totals."""

    sent: int = 0
    lost: int = 0
    late: int = 0
    """Messages whose first copy took more than a tick."""
    refused: int = 0
    crashes: int = 0
    """Of the players' own making."""
    killed: int = 0


class Trace(Struct):
    network: str
    seed: int
    swapped: bool
    """Whether this is the second game of its pair."""
    ticks: int
    tallies: tuple[Tally, Tally]
    rounds: list[RoundTrace] = []
    bodies: list[str] = []
    """Each different body once, as JSON."""
