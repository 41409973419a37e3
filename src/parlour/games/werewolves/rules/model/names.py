"""The words of the game."""

from typing import Final, Literal, TypeAlias

Seat: TypeAlias = int
"""A player's place at the table, from 0. His left neighbour has the next one."""

NOBODY: Final[Seat] = -1
"""Stands in a target or a ballot that leaves out its player."""

Side: TypeAlias = Literal["villagers", "werewolves"]
Phase: TypeAlias = Literal["night", "day"]

RoleName: TypeAlias = Literal[
    "werewolf",
    "big-bad-wolf",
    "vile-father-of-wolves",
    "white-werewolf",
    "villager",
    "villager-villager",
    "seer",
    "cupid",
    "witch",
    "hunter",
    "little-girl",
    "guard",
    "ancient",
    "scapegoat",
    "idiot",
    "two-sisters",
    "three-brothers",
    "fox",
    "bear-tamer",
    "stuttering-judge",
    "rusty-sword-knight",
    "thief",
    "wild-child",
    "dog-wolf",
    "angel",
    "pied-piper",
    "raven",
]

RoleKind: TypeAlias = Literal["werewolf", "villager", "ambiguous", "lonely"]

Source: TypeAlias = Literal[RoleName, Side, "all", "sheriff", "lovers", "charmed"]
"""Whoever can make a play, give an attribute or kill."""

Action: TypeAlias = Literal[
    "elect-sheriff",
    "vote",
    "settle-votes",
    "delegate",
    "choose-card",
    "choose-side",
    "charm",
    "look",
    "sniff",
    "meet-each-other",
    "choose-sign",
    "choose-model",
    "mark",
    "protect",
    "eat",
    "use-potion",
    "shoot",
    "ban-voting",
]

Happening: TypeAlias = Literal[Action, "leave"]
"""What a line of the history can be about."""

AttributeName: TypeAlias = Literal[
    "sheriff",
    "seen",
    "eaten",
    "drank-life-potion",
    "drank-death-potion",
    "protected",
    "raven-marked",
    "in-love",
    "worshiped",
    "powerless",
    "cant-vote",
    "charmed",
    "growls",
    "contaminated",
]

CauseOfDeath: TypeAlias = Literal[
    "eat", "use-potion", "shoot", "vote", "settle-votes", "charm", "reconsider", "disease", "leave"
]
EXECUTIONS: Final[tuple[CauseOfDeath, ...]] = ("vote", "settle-votes")

VoteCause: TypeAlias = Literal["stuttering-judge-request"]
VoteResult: TypeAlias = Literal["election", "death", "no-death", "need-settlement"]
Winner: TypeAlias = Literal[Side, "lovers", "angel", "pied-piper", "white-werewolf"]
Status: TypeAlias = Literal["playing", "done", "canceled"]
