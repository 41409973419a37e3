"""They wake to meet on the first night, and every other one after it (option), while both live."""

from parlour.games.werewolves.rules.model.declarations import Power, Role, comes_round
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _wakes(village: Village) -> bool:
    interval = village.options.roles.two_sisters.waking_up_interval
    return comes_round(village, interval) and len(village.members("two-sisters")) == 2


MEET = Power("two-sisters", "meet-each-other", called_with="two-sisters", wakes=_wakes, takes="nothing")
ROLE = Role("two-sisters", max_in_game=2, if_incomplete=Reason.SISTERS_MUST_BE_TWO, recommended_min_players=12)
