"""With him, the village is in two groups that everyone knows. He wins by himself once the other one is all dead.

Infection costs him that (option). Otherwise he shares his side's fate.
"""

from typing import TYPE_CHECKING, Final

from parlour.games.werewolves.rules.model.clues import STRANGER
from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.village import Victory, Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

NAME: Final = "prejudiced-manipulator"
_OTHER_GROUP: Final = 1.5


class PrejudicedManipulatorOptions(RoleOptionGroup, frozen=True):
    is_powerless_on_werewolves_side: bool = True


def victory(village: Village) -> Victory | None:
    manipulator = village.player_with_power(NAME)
    if manipulator and all(player.group == manipulator.group for player in village.living):
        return Victory(NAME, (manipulator.seat,))
    return None


def loses_his_power(draft: Draft, wolf: Player, by_own_card: bool = False) -> None:
    if (
        wolf.wields(NAME)
        and wolf.is_wolf
        and draft.village.options.of(PrejudicedManipulatorOptions).is_powerless_on_werewolves_side
    ):
        draft.give(wolf.seat, Attribute("powerless", "werewolves"))


def _turn_on_the_other_group(bot: "Bot", enmities: list[float]) -> None:
    if bot.mind.role == NAME and not bot.mind.is_powerless:
        own = bot.public.players[bot.mind.seat].group
        for player in bot.public.players:
            if player.group != own:
                enmities[player.seat] = max(enmities[player.seat], STRANGER) * _OTHER_GROUP


ROLE = Role(
    NAME,
    kind="lonely",
    recommended_min_players=12,
    is_further=True,
    can_be_spare=False,
    needs_groups=True,
    options=PrejudicedManipulatorOptions,
    when_taken=lambda draft, seat: loses_his_power(draft, draft.village.players[seat]),
    sways=_turn_on_the_other_group,
)
