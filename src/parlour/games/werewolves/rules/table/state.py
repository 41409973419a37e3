"""What the table keeps beside the village, and the moves that it takes."""

from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct, field

from parlour.core import Event, Instant
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Counted, Remarked
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.village import Due
from parlour.games.werewolves.rules.table.notices import AnyNews, AnySecret

_VOTES_REMEMBERED: Final = 2

Accusations: TypeAlias = tuple[tuple[Seat, Seat], ...]
"""Each voter, and whom he voted against."""


class Decline(Struct, frozen=True, tag="decline"):
    """A seat will not use the offer that it has, such as a peek, and need not be asked again in this step."""


class Pace(Struct, frozen=True, rename="camel"):
    """How long the server gives each step when it moderates."""

    call_seconds: Annotated[int, Meta(ge=1, le=120)] = 20
    vote_seconds: Annotated[int, Meta(ge=1, le=1800)] = 180


class Pick(Struct, frozen=True, array_like=True):
    seat: Seat
    choice: Choice

    @property
    def target(self) -> Seat | None:
        return self.choice.targets[0].seat if self.choice.targets else None


class OpenStep(Struct, frozen=True, omit_defaults=True):
    """The step that is open."""

    due: Due | None = None
    """None while the village falls asleep, and once the game has ended."""
    is_awaited: bool = False
    """Whether the rulebook waits for it: not so for a role that is called though dead, or that has answered."""
    picks: tuple[Pick, ...] = ()
    """By seat, so the order in which they came never matters."""
    extras: tuple[str, ...] = ()
    """What has been added to the play as a whole."""
    asides: tuple[Seat, ...] = ()
    """Who has had his."""
    declined: tuple[Seat, ...] = ()
    done: tuple[Seat, ...] = ()
    """Who has had enough of an interlude."""
    verdict: Play | None = None
    """The play that waits for the condemned's last words."""
    ends_at: Instant | None = None
    bots_at: Instant | None = None
    extended_ms: int = 0
    """How much time the host has added to it."""


class Seating(Struct, frozen=True, omit_defaults=True):
    """Who holds the seats. An undo or a reset leaves it as it is."""

    bots: tuple[Seat, ...] = ()
    handovers: tuple[Seat, ...] = ()
    """A seat's token depends on how often it is listed here."""


class Table(Struct, frozen=True, omit_defaults=True):
    seating: Seating = Seating()
    pace: Pace | None = None
    """Set when the server moderates. With a game master nothing is timed."""
    paused_at: Instant | None = None
    open_step: OpenStep = field(default=OpenStep(), name="floor")  # as it is stored
    script: tuple[Due | None, ...] = ()
    """The calls that the server is still to make tonight, after a None for falling asleep."""
    last_play: Play | None = None
    """The play that brings the dawn, kept from the rulebook until every call has been made."""
    until_dawn: tuple[Event[AnyNews | AnySecret], ...] = ()
    """Told at night, these would show how far the night has come."""
    news: tuple[AnyNews, ...] = ()
    """Since the phase before this one began."""
    past_votes: tuple[Accusations, ...] = ()
    """The last votes' ballots, which people remember after they have left the news."""
    remarks: tuple[Remarked, ...] = ()
    """What bots have said today, and on earlier days with a claim to a role."""
    speakers: tuple[Seat, ...] | None = None
    """The bots that have yet to speak today, in their order. None until the first has."""
    secrets: tuple[Event[AnySecret], ...] = ()
    interrupted: OpenStep | None = None
    """The vote during which someone left, until it opens again."""
    steps_opened: int = 0
    """Counted only when the server moderates, since everyone then hears each step begin."""


def remember(past_votes: tuple[Accusations, ...], news: AnyNews) -> tuple[Accusations, ...]:
    if type(news) is Counted and news.action == "vote":
        return (*past_votes, tuple([(ballot.voter, ballot.choice) for ballot in news.ballots]))[-_VOTES_REMEMBERED:]
    return past_votes


def is_public(due: Due) -> bool:
    """Whether the play is made with all eyes open."""
    return due.source in ("all", "sheriff") or due.owed_by is not None
