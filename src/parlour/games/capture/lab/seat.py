"""What a game knows of one player."""

from dataclasses import dataclass, field

from parlour.games.capture.lab.protocol import Seen
from parlour.games.capture.replays.trace import PlayerRound
from parlour.games.capture.rules import PlayerId, TeamId


@dataclass(eq=False, slots=True)
class Seat:
    id: PlayerId
    team: TeamId
    side: int
    """0 for team A and 1 for team B, in both games of a pair."""
    number: int
    is_running: bool = False
    starts_in: int | None = 0
    """The round in which his process is next started."""
    missed_starts: int = 0
    seen: list[Seen] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Both are for his next line."""
    notes: PlayerRound = field(default_factory=PlayerRound)
    """His part of the open round's trace."""
