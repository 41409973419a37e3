"""After the pack, he eats a second villager by himself, until somebody on the werewolves' side has died (option)."""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import NONE, ONE, Count, Power, Role, gives
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import vile_father_of_wolves, werewolf


def _is_hungry(village: Village) -> bool:
    if not village.options.roles.big_bad_wolf.is_powerless_if_werewolf_dies:
        return True
    return all(player.is_alive for player in village.players if player.is_wolf)


def _count(village: Village) -> Count:
    return NONE if all(player.has("eaten") for player in village.members("villagers")) else ONE


def _check_victim(village: Village, player: Player, target: Target) -> None:
    werewolf.check_is_prey(player)
    if player.has("eaten"):
        raise Refusal(Reason.TARGET_ALREADY_EATEN, phrase("The pack has already chosen {name}.", name=player.name))
    vile_father_of_wolves.check_no_infection(target)


EAT = Power(
    "big-bad-wolf",
    "eat",
    called_with="big-bad-wolf",
    wakes=_is_hungry,
    count=_count,
    check_target=_check_victim,
    effect=gives(werewolf.eaten_by("big-bad-wolf")),
)
ROLE = Role("big-bad-wolf", side="werewolves", kind="werewolf", recommended_min_players=15)
