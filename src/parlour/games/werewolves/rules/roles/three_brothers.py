"""They wake to meet on the first night, and every other one after it (option), while at least two live."""

from enum import Enum, auto

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.families import meeting_of
from parlour.games.werewolves.rules.model.options import RoleOptionGroup, ZeroToFive


class Reason(Enum):
    BROTHERS_MUST_BE_THREE = auto()


class ThreeBrothersOptions(RoleOptionGroup, frozen=True):
    waking_up_interval: ZeroToFive = 2


MEET = meeting_of("three-brothers", lambda options: options.of(ThreeBrothersOptions).waking_up_interval)

ROLE = Role(
    "three-brothers",
    max_in_game=3,
    if_incomplete=Reason.BROTHERS_MUST_BE_THREE,
    recommended_min_players=15,
    options=ThreeBrothersOptions,
)
