"""Each night, all who are on the werewolves' side wake together and eat one villager, who dies at dawn.

They win when nobody on the villagers' side lives.
"""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.declarations import Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Source
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.roles import vile_father_of_wolves


def eaten_by(source: Source) -> Attribute:
    return Attribute("eaten", source, phases_left=1)


def bite(player: Player) -> Blow | None:
    eaten = player.attribute("eaten")
    return Blow(eaten.source, "eat") if eaten else None


def can_be_stopped(blow: Blow | None) -> bool:
    """Whether this is a bite that a guard or a potion can stop. The white werewolf's is not."""
    return blow is not None and blow.by in ("werewolves", "big-bad-wolf")


def check_is_prey(player: Player) -> None:
    if player.is_wolf:
        raise Refusal(Reason.CANT_EAT_EACH_OTHER, phrase("{name} is on the werewolves' side.", name=player.name))


def _pack_lives(village: Village) -> bool:
    return bool(village.members("werewolves"))


def _check_victim(village: Village, player: Player, target: Target) -> None:
    check_is_prey(player)
    if target.infected:
        vile_father_of_wolves.check_can_infect(village)


def _eat(draft: Draft, play: Play) -> None:
    for target in play.targets or ():
        if not (target.infected and vile_father_of_wolves.infect(draft, target.seat)):
            draft.give(target.seat, eaten_by("werewolves"))


def victory(village: Village) -> Victory | None:
    return None if village.members("villagers") else Victory("werewolves", village.side("werewolves"))


EAT = Power("werewolves", "eat", wakes=_pack_lives, check_target=_check_victim, effect=_eat)
ROLE = Role("werewolf", side="werewolves", kind="werewolf", max_in_game=99)
