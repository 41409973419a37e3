"""Every prompt as the same keypad: a key for each living player, and one for nobody.

So from across the table, no power looks different from another, or from the decoy that the sleepers answer.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from parlour.games.werewolves.api.wire.words import FIELD_OF
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import POWERS
from parlour.games.werewolves.rules.table.views import PublicPlayer, PublicView, SeatView

_BALLOTS: Final = ("vote", "elect-sheriff")


class Uses(NamedTuple):
    """What each further tap on a key means. A key with none can't be chosen."""

    names: tuple[str, ...]
    json: str
    """Each name, with what it adds to the play."""


class Key(Struct, frozen=True, kw_only=True):
    """All that is drawn on it, so that it is drawn once for all who see it alike."""

    id: str
    uses: Uses
    player: PublicPlayer | None = None
    side: Side | None = None
    card: RoleName | None = None
    nobody: Literal["abstain", "keep", "nobody"] | None = None
    count: int = 0
    pointers: tuple[str, ...] = ()
    mine: str | None = None
    """The use that this seat has sent."""
    is_me: bool = False
    first_player: PublicPlayer | None = None
    """Set if the key shows its player's group, whose colour depends on his."""


class Keypad(Struct, frozen=True):
    keys: tuple[Key, ...]
    least: int
    most: int
    is_ballot: bool


def keypad_of(view: SeatView, ids: Ids) -> Keypad | None:
    ask, public = view.ask, view.public
    if ask is None or (ask.source == "all" and ask.takes == "nothing"):  # an interlude, or only an extra to add
        return None
    maker, is_ballot = _KeyMaker(view, ask, ids), ask.action in _BALLOTS
    things = [
        *maker.things(),
        *(maker.key_for(public.players[seat]) for seat in ask.targets if not public.players[seat].is_alive),
    ]
    living = [one for one in public.players if one.is_alive]
    # The things take the places of the first names.
    keys = [*things, *map(maker.key_for, living[len(things) :])]
    most = _names_called_for(public) if ask.action == "suspect" else ask.most if ask.takes == "targets" else 1
    least = most if ask.action == "suspect" else max(ask.least, 1)
    return Keypad((*keys, maker.key_for_nobody()), least, most, is_ballot)


class _KeyMaker:
    def __init__(self, view: SeatView, ask: Ask, ids: Ids) -> None:
        self._ask, self._ids, self._players, self._me = ask, ids, view.public.players, view.mind.seat
        self._is_ballot, self._targets = ask.action in _BALLOTS, set(ask.targets)
        self._pointers: dict[Seat | None, list[Seat]] = {}
        for seat, target in ask.picks if ask.takes == "targets" else ():
            self._pointers.setdefault(target, []).append(seat)
        self._voices = dict(view.public.step.tally) if self._is_ballot and view.public.step else {}

    def things(self) -> Iterator[Key]:
        for place, side in enumerate(self._ask.sides):
            yield Key(id=str(place), uses=_uses(pick={"side": side}), side=side)
        for place, (card, role) in enumerate(self._ask.cards):
            yield Key(id=str(place), uses=_uses(pick={"card": self._ids.cards[card]}), card=role)

    def key_for(self, player: PublicPlayer) -> Key:
        ask, seat = self._ask, player.seat
        extras = (
            tuple([name for name, seats in ask.target_extras.items() if seat in seats]) if ask.target_extras else ()
        )
        is_plain = seat in self._targets and not ask.needs_extra
        key = Key(
            id=str(seat),
            uses=_GO_ON if ask.takes == "nothing" else _uses_on(self._ids.players[seat], is_plain, extras),
            player=player,
            is_me=seat == self._me,
            first_player=self._players[0] if player.group and self._is_ballot else None,
        )
        return self._with_pointers(key, seat) if seat in self._pointers or seat in self._voices else key

    def key_for_nobody(self) -> Key:
        uses = _NOBODY if self._ask.may_skip else _uses()
        key = Key(
            id="nobody", uses=uses, nobody="abstain" if self._is_ballot else "keep" if self._ask.cards else "nobody"
        )
        return self._with_pointers(key, None)

    def _with_pointers(self, key: Key, target: Seat | None) -> Key:
        ask, pointers = self._ask, self._pointers.get(target, [])
        count = self._voices.get(target, 0) if self._is_ballot and target is not None else len(pointers)
        sent = [*(name for name in ask.added if name in key.uses.names), *key.uses.names]
        return replace(
            key,
            count=0 if ask.action == "steal-role" else count,
            pointers=tuple([self._players[seat].name for seat in pointers]),
            mine=sent[0] if sent and self._me in pointers else None,
        )


def _uses(**added: dict[str, Any]) -> Uses:
    return Uses(tuple(added), json.dumps(list(added.items())))


@lru_cache(maxsize=8192)
def _uses_on(player: str, is_plain: bool, extras: tuple[str, ...]) -> Uses:
    plain = {"pick": {"targets": [{"player": player}]}} if is_plain else {}
    return _uses(**plain, **{name: {"targets": [{"player": player, FIELD_OF[name]: True}]} for name in extras})


_GO_ON: Final = _uses(pick={})
_NOBODY: Final = _uses(nobody={})


def _names_called_for(public: PublicView) -> int:
    """Sleepers tap as many names as the role that everyone hears called."""
    due = public.step.due if public.step else None
    cast = tuple(
        Player(seat, "", "villager", "villagers", "villager", "villagers") for seat in range(len(public.players))
    )
    wanted = max(POWERS[due.source, due.action].count_in(Village(public.options, cast)).least, 1) if due else 1
    return min(wanted, sum(player.is_alive for player in public.players) - 1)
