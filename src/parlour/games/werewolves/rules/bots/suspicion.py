"""How much a seat suspects each player of being a wolf, from its secrets and from what everyone has seen."""

from collections.abc import Iterable, Sequence
from typing import Final

from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.table.notices import (
    BearGrowled,
    Chose,
    Dawn,
    Died,
    Glimpse,
    Scent,
    Vision,
)
from parlour.games.werewolves.rules.table.views import SeatView

# Suspicion is a multiple of a stranger's, so clues multiply.
CLEARED: Final = 0.0
STRANGER: Final = 1.0
SUSPECT: Final = 2.0
"""Enough to spend a power on."""
UNMASKED: Final = 1000.0

_ACCUSED_A_WOLF: Final = 0.4
_ACCUSED_AN_INNOCENT: Final = 1.3
_SHARE_OF_INNOCENTS: Final = 0.75
_BY_CARD: Final[dict[RoleName | None, float]] = {None: STRANGER} | {
    role.name: UNMASKED if role.side == "werewolves" else STRANGER if role.kind == "ambiguous" else CLEARED
    for role in ROLES.values()
}


def suspicions(view: SeatView) -> list[float]:
    """By seat, the dead included: what they were says something of those who accused them."""
    mind = view.mind
    levels = [_BY_CARD[player.role] for player in view.public.players]
    for seat in (mind.seat, *mind.siblings):
        levels[seat] = CLEARED
    for group in _read_secrets(view, levels):
        _one_is_a_wolf(levels, group)
    for vote in view.public.past_votes:
        _read_ballots(levels, vote)
    if view.ask and view.ask.action == "vote":
        _read_ballots(levels, view.ask.picks)
    return levels


def neighbours(circle: Sequence[Seat], seat: Seat) -> tuple[Seat, Seat]:
    place = circle.index(seat)
    return circle[place - 1], circle[(place + 1) % len(circle)]


def _read_secrets(view: SeatView, levels: list[float]) -> list[tuple[Seat, ...]]:
    """Enter what is certain, and return the groups that hold a wolf."""
    groups: list[tuple[Seat, ...]] = []
    for secret in view.mind.secrets:
        if type(secret) is Chose:
            if secret.action == "use-potion":  # the pack never bites its own
                _clear(levels, [target.seat for target in secret.targets if target.life_potion])
        elif type(secret) is Vision:
            levels[secret.seat] = UNMASKED if secret.side == "werewolves" else CLEARED
        elif type(secret) is Scent and not secret.has_wolf:
            _clear(levels, secret.seats)
        elif type(secret) is Scent or type(secret) is Glimpse:
            groups.append(secret.seats)
    return groups + _listen_to_the_bear(view, levels)


def _listen_to_the_bear(view: SeatView, levels: list[float]) -> list[tuple[Seat, ...]]:
    mind, public = view.mind, view.public
    if mind.role != "bear-tamer" or mind.is_powerless or public.phase != "day":
        return []
    dawn = max((at for at, news in enumerate(public.news) if isinstance(news, Dawn)), default=None)
    if dawn is None:
        return []
    today = public.news[dawn:]
    died_since = [news.seat for news in today if isinstance(news, Died) and news.cause]
    circle = [player.seat for player in public.players if player.is_alive or player.seat in died_since]
    if mind.seat not in circle:
        return []
    if BearGrowled() in today:
        return [neighbours(circle, mind.seat)]
    _clear(levels, neighbours(circle, mind.seat))
    return []


def _clear(levels: list[float], seats: Iterable[Seat]) -> None:
    for seat in seats:
        levels[seat] = CLEARED


def _one_is_a_wolf(levels: list[float], group: tuple[Seat, ...]) -> None:
    if any(levels[seat] >= UNMASKED for seat in group):
        return
    left = [seat for seat in group if levels[seat] > CLEARED]
    for seat in left:
        levels[seat] = UNMASKED if len(left) == 1 else levels[seat] / (1 - _SHARE_OF_INNOCENTS ** len(left))


def _read_ballots(levels: list[float], ballots: Iterable[tuple[Seat, Seat | None]]) -> None:
    """Wolves spare each other, so a ballot tells on its voter."""
    for voter, accused in ballots:
        if accused is not None and levels[voter] < UNMASKED:
            if levels[accused] >= UNMASKED:
                levels[voter] *= _ACCUSED_A_WOLF
            elif levels[accused] == CLEARED:
                levels[voter] *= _ACCUSED_AN_INNOCENT
