"""He hunts with the pack. On the first night, and every other one after it (option), he may then eat one of them.

Neither guard nor potion stops him. He wins by himself if he is the last one alive.
"""

from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import NONE, ONE_OR_NONE, Power, Role, comes_round, gives
from parlour.games.werewolves.rules.model.options import OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.roles import werewolf

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    MUST_EAT_WEREWOLF = auto()


class WhiteWerewolfOptions(RoleOptionGroup, frozen=True):
    waking_up_interval: OneToFive = 2


def _has_a_rival(village: Village) -> bool:
    return any(wolf.role != "white-werewolf" for wolf in village.members("werewolves"))


def _check_victim(village: Village, player: Player) -> None:
    if not player.is_wolf:
        raise Refusal(Reason.MUST_EAT_WEREWOLF, phrase("{name} is not on the werewolves' side.", name=player.name))
    if player.role == "white-werewolf":
        raise Refusal(werewolf.Reason.CANT_EAT_HIMSELF, "The white werewolf can't eat himself.")


def victory(village: Village) -> Victory | None:
    wolf = village.player_with_card("white-werewolf")
    return Victory("white-werewolf", (wolf.seat,)) if wolf and len(village.living) == 1 else None


def _betray(bot: "Bot", ask: Ask) -> Choice:
    """He needs the pack while the village is strong, and must be rid of it before the village is."""
    rivals = [seat for seat in ask.targets if seat not in bot.mind.lovers]
    villagers = len(bot.living) - len(ask.targets) - 1
    return ask.at(bot.random.choice(rivals)) if rivals and villagers <= 4 * len(rivals) else ask.at()


EAT = Power(
    "white-werewolf",
    "eat",
    called_with="white-werewolf",
    wakes=lambda village: comes_round(village, village.options.of(WhiteWerewolfOptions).waking_up_interval),
    has_a_target=_has_a_rival,
    count=lambda village: ONE_OR_NONE if _has_a_rival(village) else NONE,
    check_target=_check_victim,
    effect=gives(werewolf.eaten_by("white-werewolf")),
    tactic=_betray,
)

ROLE = Role(
    "white-werewolf", side="werewolves", kind="lonely", recommended_min_players=12, options=WhiteWerewolfOptions
)
