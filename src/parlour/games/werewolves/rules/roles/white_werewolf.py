"""He hunts with the pack. On the first night, and every other one after it (option), he may then eat one of them.

Neither guard nor potion stops him. He wins by himself if he is the last one alive.
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import NONE, ONE_OR_NONE, Count, Power, Role, comes_round, gives
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.roles import vile_father_of_wolves, werewolf


def _wakes(village: Village) -> bool:
    return comes_round(village, village.options.roles.white_werewolf.waking_up_interval)


def _count(village: Village) -> Count:
    return ONE_OR_NONE if len(village.members("werewolves")) > 1 else NONE


def _check_victim(village: Village, player: Player, target: Target) -> None:
    if not player.is_wolf:
        raise Refusal(Reason.MUST_EAT_WEREWOLF, phrase("{name} is not on the werewolves' side.", name=player.name))
    if player.role == "white-werewolf":
        raise Refusal(Reason.CANT_EAT_HIMSELF, "The white werewolf can't eat himself.")
    vile_father_of_wolves.check_no_infection(target)


def victory(village: Village) -> Victory | None:
    wolf = village.player_with_card("white-werewolf")
    return Victory("white-werewolf", (wolf.seat,)) if wolf and len(village.living) == 1 else None


EAT = Power(
    "white-werewolf",
    "eat",
    called_with="white-werewolf",
    wakes=_wakes,
    count=_count,
    check_target=_check_victim,
    effect=gives(werewolf.eaten_by("white-werewolf")),
)
ROLE = Role("white-werewolf", side="werewolves", kind="lonely", recommended_min_players=12)
