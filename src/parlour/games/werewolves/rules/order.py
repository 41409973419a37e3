"""What comes before what."""

from collections.abc import Callable
from typing import Final, TypeAlias

from parlour.games.werewolves.rules.model.declarations import Power
from parlour.games.werewolves.rules.model.draft import Consequence, Defence
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.village import Victory, Village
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
    pied_piper,
    raven,
    rusty_sword_knight,
    scapegoat,
    seer,
    stuttering_judge,
    thief,
    three_brothers,
    two_sisters,
    villager,
    werewolf,
    white_werewolf,
    wild_child,
    witch,
)
from parlour.games.werewolves.rules.voting import sheriff, vote

Claim: TypeAlias = Callable[[Village], Victory | None]

NIGHT: Final[tuple[Power, ...]] = (
    sheriff.ELECTION,
    angel.FIRST_VOTE,
    thief.CHOOSE_CARD,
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

WHEN_OWED: Final[tuple[Power, ...]] = (sheriff.SETTLE, sheriff.DELEGATE, hunter.SHOOT, scapegoat.BAN_VOTING)

# What can strike each living player, seat by seat.
BLOWS_AT_DAWN: Final = (werewolf.bite, witch.poison)
BLOWS_AT_DUSK: Final = (rusty_sword_knight.disease,)

SIGNS_AT_DAWN: Final = (bear_tamer.growl,)

# The first that holds stops the blow: a guarded ancient keeps his lives.
DEFENCES: Final[tuple[tuple[RoleName, Defence], ...]] = (
    ("witch", witch.heals),
    ("guard", guard.shields),
    ("ancient", ancient.loses_a_spare_life),
    ("idiot", idiot.is_pardoned),
)

# A death that one of these causes has all of its own before the next is looked at.
AFTER_A_DEATH: Final[tuple[Consequence, ...]] = (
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
    werewolf.victory,
    villager.victory,
)

POWERS: Final = {(power.source, power.action): power for power in NIGHT + DAY + WHEN_OWED}
