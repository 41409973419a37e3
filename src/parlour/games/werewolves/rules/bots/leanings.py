"""Whom a seat wants dead and whom it relies on, whichever side it is on."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Final

from parlour.games.werewolves.rules.bots.suspicion import STRANGER, suspicions
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.table.notices import Chose, Vision
from parlour.games.werewolves.rules.table.views import SeatView

FRIEND: Final = 0.0
"""The enmity for someone who is never harmed while there is another choice."""
BELOVED: Final = -1.0
"""And for one whose death would be the seat's own."""

_WHIM: Final = 0.3
_ACCUSED_THE_PACK: Final = 1.6
_UNCHARMED: Final = 1.5


def enmities(view: SeatView) -> list[float]:
    """By seat, on the scale of suspicion."""
    mind = view.mind
    levels = _as_a_wolf(view) if mind.side == "werewolves" else suspicions(view)
    if mind.side == "villagers" and (charmed := _charmed(view)):
        # The piper wins as the uncharmed die, and the charmed know that he is one of those.
        levels = [level if seat in charmed else level * _UNCHARMED for seat, level in enumerate(levels)]
    for seat in (mind.seat, *mind.lovers):
        levels[seat] = BELOVED
    return levels


def highest(seats: Sequence[Seat], levels: Sequence[float], random: Random) -> Seat:
    """Chance settles what is close, so that no seat is favoured and a bot can't be read like a table."""
    whim, best, top = random.random, seats[0], -inf
    for seat in seats:
        level = levels[seat]
        level += (abs(level) + 0.01) * _WHIM * whim()
        if level > top:
            best, top = seat, level
    return best


def most_trusted(view: SeatView, seats: Sequence[Seat], random: Random) -> Seat:
    return highest(seats, [-level for level in enmities(view)], random)


def may_be_alive(view: SeatView, role: RoleName) -> bool:
    deck, players = view.public.deck, view.public.players
    return (deck is None or role in deck) and not any(one.role == role and not one.is_alive for one in players)


def _as_a_wolf(view: SeatView) -> list[float]:
    mind = view.mind
    levels = [STRANGER] * len(view.public.players)
    pack = {mind.seat, *mind.pack}
    for secret in mind.secrets:
        if type(secret) is Vision and secret.side == "werewolves":  # an infected seer, before she has met the pack
            pack.add(secret.seat)
    for vote in view.public.past_votes[-1:]:
        for voter, accused in vote:
            if accused in pack:  # he may know something
                levels[voter] *= _ACCUSED_THE_PACK
    for seat in pack:
        levels[seat] = FRIEND
    return levels


def _charmed(view: SeatView) -> Sequence[Seat]:
    mind = view.mind
    if mind.role == "pied-piper":
        charms = [secret for secret in mind.secrets if isinstance(secret, Chose) and secret.source == "pied-piper"]
        return [target.seat for charm in charms for target in charm.targets]
    return mind.charmed if mind.charmed and may_be_alive(view, "pied-piper") else ()
