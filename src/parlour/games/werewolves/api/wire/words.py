"""The game's words as the API checks and lists them, and the released fields that stand for extras."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from msgspec import UNSET, UnsetType

from parlour.games.werewolves.rules.dealing.deck import ACTIONS, ATTRIBUTES, CAUSES_OF_DEATH, ROLES, SOURCES
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.table import interludes
from parlour.games.werewolves.rules.table.asking import SUSPECT_ACTION

INFECT: Final = "infect"
HEAL: Final = "heal"
POISON: Final = "poison"
ANOTHER_VOTE: Final = "another-vote"
FIELD_OF: Final = {
    INFECT: "isInfected",
    HEAL: "hasDrankLifePotion",
    POISON: "hasDrankDeathPotion",
    ANOTHER_VOTE: "doesJudgeRequestAnotherVote",
}

if TYPE_CHECKING:
    RoleName: TypeAlias = str
    Recipient: TypeAlias = str
    Source: TypeAlias = str
    Action: TypeAlias = str
    SeatAction: TypeAlias = str
    Happening: TypeAlias = str
    AttributeName: TypeAlias = str
    CauseOfDeath: TypeAlias = str
    Winner: TypeAlias = str
    VoteCause: TypeAlias = str
else:
    RoleName = Literal[*ROLES]
    Recipient = Literal[*(name for name, role in ROLES.items() if role.spares)]
    Source = Literal[*SOURCES]
    Action = Literal[*ACTIONS]
    SeatAction = Literal[
        *ACTIONS, *interludes.ACTIONS, SUSPECT_ACTION, *(role.aside.action for role in ROLES.values() if role.aside)
    ]
    Happening = Literal[*ACTIONS, "leave", "kill"]
    AttributeName = Literal[*ATTRIBUTES]
    CauseOfDeath = Literal[*CAUSES_OF_DEATH]
    VoteCause = Literal["stuttering-judge-request"]
    Winner = Literal[
        "villagers", "werewolves", "lovers", *(name for name, role in ROLES.items() if role.kind == "lonely")
    ]


def flags_of(target: Target) -> list[bool | UnsetType]:
    """`hasDrankLifePotion`, `hasDrankDeathPotion` and `isInfected`."""
    return [name in target.extras or UNSET for name in (HEAL, POISON, INFECT)]
