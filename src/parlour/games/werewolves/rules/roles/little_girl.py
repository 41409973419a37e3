"""She may peek while the wolves are awake. For that, the guard can't protect her (option); the witch still can."""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village


def slips_past_the_guard(village: Village, player: Player) -> bool:
    return player.role == "little-girl" and not village.options.roles.little_girl.is_protected_by_guard


ROLE = Role("little-girl")
