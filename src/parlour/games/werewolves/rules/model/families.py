"""What families have in common: they wake to meet while two of them live, and on phones each can point at a suspect."""

from collections.abc import Callable, Iterator

from parlour.core import Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.declarations import Power, comes_round, strikes
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.notices import Met, Telling
from parlour.games.werewolves.rules.model.options import HouseRules
from parlour.games.werewolves.rules.model.village import Village


def meeting_of(family: RoleName, interval: Callable[[HouseRules], int]) -> Power:
    def wakes(village: Village) -> bool:
        members = village.members(family)
        has_a_newcomer = any(member.role_since == village.turn for member in members)
        return len(members) >= 2 and (has_a_newcomer or comes_round(village, interval(village.options)))

    def introduce(village: Village) -> Iterator[Telling]:
        """Those who were dealt the card know each other already."""
        if any(member.original_role != family for member in village.members(family)):
            yield Event(only(village.actors()), Met(village.turn, family, village.actors()))

    return Power(
        family,
        "meet-each-other",
        called_with=family,
        wakes=wakes,
        takes="nothing",
        on_waking=introduce,
        channel="siblings",
        tactic=strikes,
    )
