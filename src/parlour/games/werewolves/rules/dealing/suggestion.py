"""Suggesting a deck for a table."""

from bisect import bisect_left
from random import Random
from typing import Final

from msgspec import Struct

from parlour.games.werewolves.rules.dealing.deck import FIRST_ROLES, ROLES
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.names import RoleName

# One wolf up to the first of these sizes, and one more past each.
_TABLE_SIZES: Final = (4, 11, 16, 21, 27)

# For a first game: one more wolf at each of these sizes.
_CLASSIC_WOLVES_FROM: Final = (0, 7, 12, 17, 22, 28, 34)


class Wishes(Struct, frozen=True):
    forbidden: frozenset[RoleName] = frozenset()
    respect_recommended_sizes: bool = True
    prefer_powerful_villagers: bool = True
    prefer_powerful_werewolves: bool = True


def suggest_roles(players: int, wishes: Wishes, random: Random) -> list[RoleName]:
    """A shuffled deck that makes a valid game, once a thief in it has his spare cards."""
    allowed = [
        role
        for role in FIRST_ROLES.values()
        if role.name not in wishes.forbidden
        and not (wishes.respect_recommended_sizes and players < (role.recommended_min_players or 0))
    ]
    wolves = 1 + bisect_left(_TABLE_SIZES, players)
    deck = _draw(wolves, ROLES["werewolf"], allowed, wishes.prefer_powerful_werewolves, random)
    deck += _draw(players - wolves, ROLES["villager"], allowed, wishes.prefer_powerful_villagers, random)
    random.shuffle(deck)
    return deck


def classic_roles(players: int) -> list[RoleName]:
    deck: list[RoleName] = ["werewolf" for size in _CLASSIC_WOLVES_FROM if players >= size]
    deck += [role.name for role in ROLES.values() if role.classic_from is not None and players >= role.classic_from]
    deck += ["villager"] * (players - len(deck))
    return deck


def _draw(count: int, plain: Role, allowed: list[Role], prefer_powerful: bool, random: Random) -> list[RoleName]:
    """Cards of the plain role's side. That one never runs out, so there is always something to draw."""
    powerful = [role for role in allowed if role.side == plain.side and role is not plain]
    drawn: list[RoleName] = []
    while room := count - len(drawn):
        choices = [role for role in powerful if role.name not in drawn and role.max_in_game <= room]
        role = random.choice(choices if choices and prefer_powerful else [*choices, plain])
        drawn += [role.name] * (role.min_in_game or 1)
    return drawn
