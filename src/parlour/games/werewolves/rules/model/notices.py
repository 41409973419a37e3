"""What a seat or the table screen can be told. A role's file declares the notices that are its own."""

from typing import Literal, TypeAlias

from msgspec import Struct

from parlour.core import Event
from parlour.games.werewolves.rules.model.clues import Clue
from parlour.games.werewolves.rules.model.names import (
    Action,
    CauseOfDeath,
    RoleName,
    Seat,
    Side,
    Source,
    VoteResult,
    Winner,
)
from parlour.games.werewolves.rules.model.play import Ballot, Target


class Notice(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


class News(Notice, frozen=True):
    """Announced to the whole village."""


class Secret(Notice, frozen=True):
    """Told to some seats, who remember it."""

    turn: int

    def clue(self) -> Clue | None:
        """What a bot makes of it."""
        return None


class Cue(Notice, frozen=True):
    """Says that a view has changed, and is then forgotten."""


class Night(News, frozen=True):
    turn: int


class Dawn(News, frozen=True):
    turn: int
    is_quiet: bool
    """Whether everyone wakes."""


class Died(News, frozen=True):
    seat: Seat
    role: RoleName | None = None
    cause: CauseOfDeath | None = None
    """Only if the village saw it happen."""


class Revealed(News, frozen=True):
    seat: Seat
    role: RoleName


class Counted(News, frozen=True):
    action: Action
    ballots: tuple[Ballot, ...]
    leaders: tuple[Seat, ...]
    result: VoteResult
    tally: tuple[tuple[Seat, int], ...] = ()
    """The voices against each player."""


class Named(News, frozen=True):
    """Whom a play chose."""

    action: Action
    seats: tuple[Seat, ...]


class Dropped(News, frozen=True):
    """A play that the village expects will not be made: an election, the day's vote, the end of a tie, a succession."""

    action: Literal["elect-sheriff", "vote", "settle-votes", "delegate"]


class HandedOver(News, frozen=True):
    seat: Seat
    to_bot: bool


class Ended(News, frozen=True):
    winner: Winner | None = None
    is_canceled: bool = False


class Chose(Secret, frozen=True):
    """A seat's own play, or its group's. After a meeting, the targets are those who were pointed at."""

    source: Source
    action: Action
    targets: tuple[Target, ...] = ()
    side: Side | None = None
    role: RoleName | None = None
    """Of the spare card that was taken."""


class Met(Secret, frozen=True):
    """Who woke together: the pack, the lovers or the charmed."""

    source: Source
    seats: tuple[Seat, ...]


class Turned(Secret, frozen=True):
    """The seat is now on the werewolves' side."""


class Became(Secret, frozen=True):
    """The seat's card, or its side, is now another."""

    role: RoleName
    side: Side
    is_powerless: bool = False
    house_card: str | None = None


class Powerless(Secret, frozen=True):
    pass


class Called(Cue, frozen=True):
    """A step begins, for all to hear. Without a source it is the pause in which the village falls asleep."""

    source: Source | None = None
    action: Action | None = None


class Asked(Cue, frozen=True):
    """The seat's prompt has changed."""


class Pointed(Cue, frozen=True):
    """A ballot, or the choice of one who is awake with others. It can still change."""

    seat: Seat
    target: Seat | None = None


class Answered(Cue, frozen=True):
    """A seat has cast a secret ballot, or is done with a step in which nothing is played."""

    seat: Seat


class Remarked(Cue, frozen=True):
    """What a bot says before a vote. It may be a lie."""

    seat: Seat
    remark: Literal["unmasks", "vouches", "blames", "suspects", "denies"]
    target: Seat
    role: RoleName | None = None
    """That it claims to have."""
    seats: tuple[Seat, ...] = ()
    """The innocent against whom the blamed has voted."""


class Timed(Cue, frozen=True):
    change: Literal["pause", "resume", "extend"]


class Corrected(Cue, frozen=True):
    """The game master took something back."""


Telling: TypeAlias = Event[News | Secret]
