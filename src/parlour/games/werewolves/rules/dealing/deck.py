"""Every card, and every word that the roles add to the game's."""

from typing import Final

from parlour.games.werewolves.rules.model.names import EXECUTIONS
from parlour.games.werewolves.rules.order import CARDS, POWERS, ROLES

__all__ = ["ACTIONS", "ATTRIBUTES", "CAUSES_OF_DEATH", "FIRST_ROLES", "ROLES", "SOURCES"]

FIRST_ROLES: Final = {name: role for name, role in ROLES.items() if not role.is_further}
"""Those that clients of the 0.11 API can show."""

SOURCES: Final = tuple(dict.fromkeys([*ROLES, "villagers", *(source for source, _ in POWERS)]))
ACTIONS: Final = tuple(dict.fromkeys(action for _, action in POWERS))
ATTRIBUTES: Final = ("sheriff", "powerless", "cant-vote", *(name for role in CARDS for name in role.attributes))
CAUSES_OF_DEATH: Final = (*EXECUTIONS, "leave", "kill", *(cause for role in CARDS for cause in role.causes_of_death))
