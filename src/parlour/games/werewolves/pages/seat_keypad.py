"""Every prompt as the same keypad: a key for each living player, and one for nobody.

So from across the table, no power looks different from another, or from the decoy that the sleepers answer.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, TypeAlias

from msgspec import Struct

from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side
from parlour.games.werewolves.rules.table.asking import Ask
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
    if ask is None or (ask.action == "vote" and ask.takes == "nothing"):  # a judge who can only make his sign
        return None
    living = [Key(_uses(ask, one.seat, ids.players[one.seat]), one.seat) for one in public.players if one.is_alive]
    keys = [thing or player for thing, player in zip_longest(_things(ask, ids), living)]
    most = _names_called_for(public) if ask.action == "suspect" else ask.most if ask.takes == "targets" else 1
    least = most if ask.action == "suspect" else max(ask.least, 1)
    return Keypad((*keys, Key({"nobody": {}} if ask.may_skip else {})), least, most)


def _uses(ask: Ask, seat: Seat, player: str) -> Uses:
    def target(**flags: bool) -> dict[str, Any]:
        return {"targets": [{"player": player, **flags}]}

    if ask.takes == "nothing":
        return {"pick": {}}
    is_potion, is_target = ask.action == "use-potion", seat in ask.targets
    offers = (
        ("pick", is_target and not is_potion, target()),
        ("infect", is_target and ask.may_infect, target(isInfected=True)),
        ("heal", seat in ask.may_heal, target(hasDrankLifePotion=True)),
        ("poison", seat in ask.may_poison, target(hasDrankDeathPotion=True)),
    )
    return {use: part for use, is_offered, part in offers if is_offered}


def _things(ask: Ask, ids: Ids) -> Iterator[Key]:
    """They take the places of the first names."""
    yield from (Key({"pick": {"side": side}}, side=side) for side in ask.sides)
    yield from (Key({"pick": {"card": ids.cards[card]}}, card=role) for card, role in ask.cards)


def _names_called_for(public: PublicView) -> int:
    """Sleepers tap as many names as the role that everyone hears called."""
    source = public.step.due.source if public.step else None
    piper = public.options.roles.pied_piper.charmed_people_count_per_night
    wanted = 2 if source == "cupid" else piper if source == "pied-piper" else 1
    return min(wanted, sum(player.is_alive for player in public.players) - 1)
