"""What comes before what."""

from collections.abc import Callable
from typing import Final, TypeAlias

from parlour.games.werewolves.rules import house_cards
from parlour.games.werewolves.rules.model.declarations import Power, Role
from parlour.games.werewolves.rules.model.draft import Consequence, Defence
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.village import Victory, Village
from parlour.games.werewolves.rules.roles import (
    actor,
    ancient,
    angel,
    bear_tamer,
    big_bad_wolf,
    cupid,
    devoted_servant,
    dog_wolf,
    fox,
    guard,
    hunter,
    idiot,
    little_girl,
    pied_piper,
    prejudiced_manipulator,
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
from parlour.games.werewolves.rules.voting import sheriff, vote

Claim: TypeAlias = Callable[[Village], Victory | None]

# As they are listed.
CARDS: Final[tuple[Role, ...]] = (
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
    actor.ROLE,
    prejudiced_manipulator.ROLE,
    devoted_servant.ROLE,
)

NIGHT: Final[tuple[Power, ...]] = (
    sheriff.ELECTION,
    angel.FIRST_VOTE,
    thief.CHOOSE_CARD,
    actor.CHOOSE_CARD,
    dog_wolf.CHOOSE_SIDE,
    cupid.CHARM,
    seer.LOOK,
    fox.SNIFF,
    cupid.LOVERS_MEET,
    stuttering_judge.CHOOSE_SIGN,
    two_sisters.MEET,
    three_brothers.MEET,
    wild_child.CHOOSE_MODEL,
    raven.MARK,
    guard.PROTECT,
    werewolf.EAT,
    white_werewolf.EAT,
    big_bad_wolf.EAT,
    witch.USE_POTION,
    pied_piper.CHARM,
    pied_piper.CHARMED_MEET,
)

DAY: Final[tuple[Power, ...]] = (sheriff.ELECTION, vote.VOTE)

WHEN_OWED: Final[tuple[Power, ...]] = (
    sheriff.SETTLE,
    sheriff.DELEGATE,
    hunter.SHOOT,
    scapegoat.BAN_VOTING,
    devoted_servant.STEAL_ROLE,
)

EXTRA_VOICES: Final = (sheriff.second_voice, raven.penalty)
TIE_BREAKS: Final = (scapegoat.takes_the_blame, sheriff.is_asked_to_settle)

# What can strike each living player, seat by seat.
BLOWS_AT_DAWN: Final = (werewolf.bites, witch.poison)
BLOWS_AT_DUSK: Final = (rusty_sword_knight.disease,)

SIGNS_AT_DAWN: Final = (bear_tamer.growl,)
AT_DUSK: Final = (actor.takes_off_his_costume,)

ON_JOINING_THE_WOLVES: Final = (actor.loses_his_power, prejudiced_manipulator.loses_his_power)

# The first that holds stops the blow: a guarded ancient keeps his lives.
DEFENCES: Final[tuple[tuple[RoleName, Defence], ...]] = (
    ("witch", witch.heals),
    ("guard", guard.shields),
    ("ancient", ancient.loses_a_spare_life),
    ("idiot", idiot.is_pardoned),
)

BEFORE_DEATHS_COUNT: Final = devoted_servant.OFFER

# A death that one of these causes has all of its own before the next is looked at.
AFTER_A_DEATH: Final[tuple[Consequence, ...]] = (
    scapegoat.owes_a_ban,
    hunter.owes_a_shot,
    rusty_sword_knight.contaminates,
    ancient.takes_revenge,
    idiot.follows_the_ancient,
    sheriff.owes_a_successor,
    cupid.lover_dies_of_grief,
    wild_child.turns_wolf,
)

# The first that holds ends the game. Those of the living wait for a play that could still kill them.
VICTORIES_OF_THE_DEAD: Final[tuple[Claim, ...]] = (villager.nobody_is_left, angel.victory)
VICTORIES_OF_THE_LIVING: Final[tuple[Claim, ...]] = (
    cupid.lovers_victory,
    pied_piper.victory,
    white_werewolf.victory,
    prejudiced_manipulator.victory,
    werewolf.victory,
    villager.victory,
)

ROLES: Final = {role.name: role for role in CARDS}
POWERS: Final = {(power.source, power.action): power for power in (*NIGHT, *DAY, *WHEN_OWED, house_cards.CALL)}
EXTRAS: Final = {extra.name: extra for role in CARDS for extra in role.extras}
