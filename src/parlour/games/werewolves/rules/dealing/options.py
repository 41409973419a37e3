"""All house rules: the common ones, and those that each role declares."""

from typing import TYPE_CHECKING

from msgspec import defstruct

from parlour.games.werewolves.rules.model.options import CommonRoleOptions, HouseRules
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import CARDS

if TYPE_CHECKING:

    class RoleOptions(CommonRoleOptions, frozen=True): ...

else:
    _GROUPS = [(role.options.key(), role.options, role.options()) for role in CARDS if role.options]
    RoleOptions = defstruct("RoleOptions", _GROUPS, bases=(CommonRoleOptions,), module=__name__, frozen=True)


class Options(HouseRules, frozen=True, cache_hash=True):
    roles: RoleOptions = RoleOptions()


class DealtVillage(Village, frozen=True):
    """The type that a village is stored as. The roles' files can't know it, since it is made of what they declare."""

    options: Options
