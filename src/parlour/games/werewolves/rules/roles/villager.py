"""He has his vote and nothing else.

The villagers win when nobody on the werewolves' side lives, unless none of them lives either: then nobody wins.
"""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.village import Victory, Village


def victory(village: Village) -> Victory | None:
    return None if village.members("werewolves") else Victory("villagers", village.side("villagers"))


def nobody_is_left(village: Village) -> Victory | None:
    return None if village.living else Victory(None)


ROLE = Role("villager", max_in_game=99)
