"""What became of each player's action in a round, for his own team to read."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Event, Instant, Step, Viewer
from parlour.games.capture.rules.facts import Fact, Late, Receipt, Receipts
from parlour.games.capture.rules.ground import ADMIN, Action, Ground, PlayerId, Status
from parlour.games.capture.rules.moves import TurnedDown

Fate: TypeAlias = Literal["counted", "late", "refused", "missing"]


class Verdict(Struct, frozen=True):
    player: PlayerId
    fate: Fate
    action: Action | None = None
    target: PlayerId | None = None
    millis_left: int | None = None
    """Negative when it was late. A training has no clock."""
    why: str | None = None


def receipts_of(ground: Ground) -> list[Event[Fact]]:
    """For the round that is about to be resolved."""
    return [
        Event(
            (team.id,),
            Receipts(
                ground.round,
                tuple(
                    [
                        Receipt(one.id, one.action, one.target, one.millis_left, one.refused)
                        for one in ground.players
                        if one.side == side
                    ]
                ),
            ),
        )
        for side, team in enumerate(ground.teams)
    ]


def readable_teams(ground: Ground, viewer: Viewer) -> list[Viewer]:
    """Whose receipts a viewer may read: a team its own, and the admin all, unless the ground is still sealed."""
    if viewer != ADMIN:
        return [viewer]
    return [] if ground.sealed and ground.status is not Status.OVER else [team.id for team in ground.teams]


def note_refusal(ground: Ground, team: Viewer, move: TurnedDown, now: Instant) -> Step[Ground, Fact]:
    """Only a player's first for each round is kept, so a bot that floods the server does not fill its disk."""
    player = ground.seated(move.player)
    if player is None or player.side != ground.side_of(team):
        return Step(ground)
    if move.round is not None:
        if move.round <= player.late_for:
            return Step(ground)
        since = (ground.round - 1 - move.round) * ground.settings.round_millis
        # The clock may have been set back since the round closed, or be another node's.
        late_by = None if ground.closed_at is None else max(now - ground.closed_at, 0) + since
        late = Late(move.round, player.id, move.action, late_by)
        return Step(
            ground.with_player(replace(player, late_for=move.round)), (Event((team,), late),), chapter=move.round
        )
    if ground.status is not Status.RUNNING or player.action or player.refused:
        return Step(ground)
    return Step(ground.with_player(replace(player, refused=move.why)))


def verdicts(facts: Iterable[Fact]) -> dict[int, list[Verdict]]:
    """By round, from the facts that teams were told."""
    rounds: dict[int, dict[PlayerId, Verdict]] = {}
    for fact in facts:
        if isinstance(fact, Receipts):
            rounds.setdefault(fact.round, {}).update({one.player: _verdict(one) for one in fact.receipts})
        # What comes late after an action that counted is only a retry.
        elif isinstance(fact, Late) and rounds[fact.round][fact.player].fate != "counted":
            left = None if fact.by_millis is None else -fact.by_millis
            rounds[fact.round][fact.player] = Verdict(fact.player, "late", fact.action, millis_left=left)
    return {number: list(found.values()) for number, found in rounds.items()}


def _verdict(receipt: Receipt) -> Verdict:
    if receipt.action:
        return Verdict(receipt.player, "counted", receipt.action, receipt.target, receipt.millis_left)
    return Verdict(receipt.player, "refused" if receipt.refused else "missing", why=receipt.refused)
