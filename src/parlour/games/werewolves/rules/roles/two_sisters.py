"""They wake to meet on the first night, and every other one after it (option), while both live."""

from enum import Enum, auto

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.families import meeting_of
from parlour.games.werewolves.rules.model.options import RoleOptionGroup, ZeroToFive


class Reason(Enum):
    SISTERS_MUST_BE_TWO = auto()


class TwoSistersOptions(RoleOptionGroup, frozen=True):
    waking_up_interval: ZeroToFive = 2


MEET = meeting_of("two-sisters", lambda options: options.of(TwoSistersOptions).waking_up_interval)

ROLE = Role(
    "two-sisters",
    max_in_game=2,
    if_incomplete=Reason.SISTERS_MUST_BE_TWO,
    recommended_min_players=12,
    options=TwoSistersOptions,
)
