"""Every prompt as the same keypad: a key for each living player, and one for nobody.

So from across the table, no power looks different from another, or from the decoy that the sleepers answer.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, TypeAlias

from msgspec import Struct

from parlour.games.werewolves.api.wire.words import FIELD_OF
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import POWERS
from parlour.games.werewolves.rules.table.views import PublicView, SeatView

Uses: TypeAlias = dict[str, dict[str, Any]]
"""What each further tap on a key means, and what that adds to the play. A key with none can't be chosen."""


class Key(Struct, frozen=True):
    uses: Uses
    seat: Seat | None = None
    side: Side | None = None
    card: RoleName | None = None


class Keypad(Struct, frozen=True):
    keys: tuple[Key, ...]
    least: int
    most: int


def keypad_of(view: SeatView, ids: Ids) -> Keypad | None:
    ask, public = view.ask, view.public
    if ask is None or (ask.source == "all" and ask.takes == "nothing"):  # an interlude, or only an extra to add
        return None
    living = [Key(_uses(ask, one.seat, ids.players[one.seat]), one.seat) for one in public.players if one.is_alive]
    keys = [thing or player for thing, player in zip_longest(_things(ask, ids, public), living)]
    most = _names_called_for(public) if ask.action == "suspect" else ask.most if ask.takes == "targets" else 1
    least = most if ask.action == "suspect" else max(ask.least, 1)
    return Keypad((*keys, Key({"nobody": {}} if ask.may_skip else {})), least, most)


def _uses(ask: Ask, seat: Seat, player: str) -> Uses:
    if ask.takes == "nothing":
        return {"pick": {}}
    plain = {"pick": {"targets": [{"player": player}]}} if seat in ask.targets and not ask.needs_extra else {}
    offered = (name for name, seats in ask.target_extras.items() if seat in seats)
    return plain | {name: {"targets": [{"player": player, FIELD_OF[name]: True}]} for name in offered}


def _things(ask: Ask, ids: Ids, public: PublicView) -> Iterator[Key]:
    """They take the places of the first names."""
    yield from (Key({"pick": {"side": side}}, side=side) for side in ask.sides)
    yield from (Key({"pick": {"card": ids.cards[card]}}, card=role) for card, role in ask.cards)
    dying = (seat for seat in ask.targets if not public.players[seat].is_alive)
    yield from (Key(_uses(ask, seat, ids.players[seat]), seat) for seat in dying)


def _names_called_for(public: PublicView) -> int:
    """Sleepers tap as many names as the role that everyone hears called."""
    due = public.step.due if public.step else None
    cast = tuple(
        Player(seat, "", "villager", "villagers", "villager", "villagers") for seat in range(len(public.players))
    )
    wanted = max(POWERS[due.source, due.action].count_in(Village(public.options, cast)).least, 1) if due else 1
    return min(wanted, sum(player.is_alive for player in public.players) - 1)
