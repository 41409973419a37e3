"""A play as it is asked for, and the record of one that was made."""

from msgspec import Struct

from parlour.games.werewolves.rules.model.names import (
    Action,
    Happening,
    Phase,
    RoleName,
    Seat,
    Side,
    Source,
    VoteResult,
)
from parlour.games.werewolves.rules.model.player import Blow, Player
from parlour.games.werewolves.rules.model.village import Card


class Target(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    extras: tuple[str, ...] = ()
    """The names of what the play adds for this target, such as a potion."""


class Ballot(Struct, frozen=True, array_like=True):
    voter: Seat
    choice: Seat


class Play(Struct, frozen=True, omit_defaults=True, tag="play"):
    """A whole play: the pack's one choice, or every ballot of a vote. None of it is trusted until it is checked."""

    source: Source
    action: Action
    targets: tuple[Target, ...] | None = None
    ballots: tuple[Ballot, ...] | None = None
    side: Side | None = None
    card: int | None = None
    """The index of a spare card."""
    extras: tuple[str, ...] = ()
    by_lot: bool = False
    """Whether chance settles a vote that would otherwise have to be asked for again."""
    is_from_phones: bool = False
    """Whether players made it, who know less than a game master does."""
    lot: int = 0
    """The random number for whatever chance settles. The server fills it in."""

    @property
    def seats(self) -> list[Seat]:
        """Whom it targets."""
        return [target.seat for target in self.targets or ()]


class Choice(Struct, frozen=True, omit_defaults=True, tag="choice"):
    """One seat's part in a play. It names its action, so that a late tap can't answer the next question."""

    action: Action
    source: Source | None = None
    targets: tuple[Target, ...] | None = None
    """For a ballot, one, or none to abstain."""
    side: Side | None = None
    card: int | None = None
    extras: tuple[str, ...] = ()
    """Without `targets`, the seat only adds these, and is still to vote."""

    @property
    def all_extras(self) -> tuple[str, ...]:
        return (*(name for target in self.targets or () for name in target.extras), *self.extras)


class Escape(Struct, frozen=True):
    """A blow that did not kill, and the role whose power stopped it."""

    seat: Seat
    blow: Blow
    thanks_to: RoleName


class Record(Struct, frozen=True, omit_defaults=True):
    """A play, when it was made, and all that came of it up to the end of any dawn or dusk that it brought on."""

    turn: int
    phase: Phase
    tick: int
    source: Source
    action: Happening
    actors: tuple[Seat, ...]
    players: tuple[Player, ...]
    """The table as it stood afterwards."""
    targets: tuple[Target, ...] = ()
    """Whom the play touched. For a vote, those who had the most voices."""
    ballots: tuple[Ballot, ...] = ()
    vote_result: VoteResult | None = None
    side: Side | None = None
    card: tuple[int, Card] | None = None
    """The spare card that was taken, with its index."""
    extras: tuple[str, ...] = ()
    deaths: tuple[Seat, ...] = ()
    reveals: tuple[Seat, ...] = ()
    escapes: tuple[Escape, ...] = ()
    house_card: int | None = None
    """The one whose call this was."""
