"""They wake to meet on the first night, and every other one after it (option), while at least two live."""

from parlour.games.werewolves.rules.model.declarations import Power, Role, comes_round
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _wakes(village: Village) -> bool:
    interval = village.options.roles.three_brothers.waking_up_interval
    return comes_round(village, interval) and len(village.members("three-brothers")) >= 2


MEET = Power("three-brothers", "meet-each-other", called_with="three-brothers", wakes=_wakes, takes="nothing")
ROLE = Role("three-brothers", max_in_game=3, if_incomplete=Reason.BROTHERS_MUST_BE_THREE, recommended_min_players=15)
