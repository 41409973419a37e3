"""What a ground's events say."""

from typing import TypeAlias

from msgspec import Struct

from parlour.games.capture.rules.ground import Action, PlayerId, TeamId


class Pushed(Struct, frozen=True, tag="pushed"):
    player: PlayerId
    target: PlayerId


class Passed(Struct, frozen=True, tag="passed"):
    """The flag was thrown. Unless `Intercepted` or `Lost` follows, the target caught it."""

    player: PlayerId
    target: PlayerId


class Intercepted(Struct, frozen=True, tag="intercepted"):
    player: PlayerId


class Grapped(Struct, frozen=True, tag="grapped"):
    player: PlayerId
    target: PlayerId


class Lost(Struct, frozen=True, tag="lost"):
    player: PlayerId


class Found(Struct, frozen=True, tag="found"):
    """A loose flag came to this player."""

    player: PlayerId
    caught: bool


class GotReady(Struct, frozen=True, tag="got-ready"):
    player: PlayerId


Effect: TypeAlias = Pushed | Passed | Intercepted | Grapped | Lost | Found | GotReady


class Started(Struct, frozen=True, tag="started"):
    players: tuple[tuple[PlayerId, ...], ...]
    """By side."""
    holder: PlayerId


class Receipt(Struct, frozen=True, omit_defaults=True):
    player: PlayerId
    action: Action | None = None
    target: PlayerId | None = None
    millis_left: int | None = None
    refused: str | None = None


class Receipts(Struct, frozen=True, tag="receipts"):
    """What one team had entered when a round ended. Its opponents are not told."""

    round: int
    receipts: tuple[Receipt, ...]


class Late(Struct, frozen=True, tag="late"):
    round: int
    player: PlayerId
    action: Action
    by_millis: int | None


class Resolved(Struct, frozen=True, tag="resolved"):
    """What took effect in a round. Everyone is told, so an action that came to nothing has no place here."""

    round: int
    effects: tuple[Effect, ...]
    holder: PlayerId | None
    scores: tuple[int, ...]


class Withdrawn(Struct, frozen=True, tag="withdrawn"):
    players: tuple[PlayerId, ...]
    flag_lost: bool


class Ended(Struct, frozen=True, tag="ended"):
    winner: TeamId | None
    early: bool
    absent: tuple[int, ...] = ()
    """The sides that never came to a booked ground."""


Fact: TypeAlias = Started | Receipts | Late | Resolved | Withdrawn | Ended
