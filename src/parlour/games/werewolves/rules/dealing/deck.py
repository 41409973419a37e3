"""Every card, in the order in which they are listed."""

from typing import Final

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.roles import (
    ancient,
    angel,
    bear_tamer,
    big_bad_wolf,
    cupid,
    dog_wolf,
    fox,
    guard,
    hunter,
    idiot,
    little_girl,
    pied_piper,
    raven,
    rusty_sword_knight,
    scapegoat,
    seer,
    stuttering_judge,
    thief,
    three_brothers,
    two_sisters,
    vile_father_of_wolves,
    villager,
    villager_villager,
    werewolf,
    white_werewolf,
    wild_child,
    witch,
)

ROLES: Final[dict[RoleName, Role]] = {
    role.name: role
    for role in (
        werewolf.ROLE,
        big_bad_wolf.ROLE,
        vile_father_of_wolves.ROLE,
        white_werewolf.ROLE,
        villager.ROLE,
        villager_villager.ROLE,
        seer.ROLE,
        cupid.ROLE,
        witch.ROLE,
        hunter.ROLE,
        little_girl.ROLE,
        guard.ROLE,
        ancient.ROLE,
        scapegoat.ROLE,
        idiot.ROLE,
        two_sisters.ROLE,
        three_brothers.ROLE,
        fox.ROLE,
        bear_tamer.ROLE,
        stuttering_judge.ROLE,
        rusty_sword_knight.ROLE,
        thief.ROLE,
        wild_child.ROLE,
        dog_wolf.ROLE,
        angel.ROLE,
        pied_piper.ROLE,
        raven.ROLE,
    )
}
