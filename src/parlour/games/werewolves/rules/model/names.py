"""The words of the game."""

from typing import Final, Literal, TypeAlias

Seat: TypeAlias = int
"""A player's place at the table, from 0. His left neighbour has the next one."""

NOBODY: Final[Seat] = -1
"""Stands in a target or a ballot that leaves out its player."""

Side: TypeAlias = Literal["villagers", "werewolves"]
Phase: TypeAlias = Literal["night", "day"]

# Each role's file adds its own words of these kinds. `dealing/deck.py` collects them.
RoleName: TypeAlias = str
Source: TypeAlias = str
"""Whoever can make a play, give an attribute or kill: a role, a side, a group such as "lovers", or "all"."""
Action: TypeAlias = str
Happening: TypeAlias = str
"""What a line of the history can be about: an action, "leave" or "kill"."""
AttributeName: TypeAlias = str
CauseOfDeath: TypeAlias = str
VoteCause: TypeAlias = str
Winner: TypeAlias = str

RoleKind: TypeAlias = Literal["werewolf", "villager", "ambiguous", "lonely"]

EXECUTIONS: Final[tuple[CauseOfDeath, ...]] = ("vote", "settle-votes")

VoteResult: TypeAlias = Literal["election", "death", "no-death", "need-settlement"]
Status: TypeAlias = Literal["playing", "done", "canceled"]
