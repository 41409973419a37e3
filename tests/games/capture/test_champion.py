from itertools import product
from random import Random

import pytest

from parlour.core import Chance
from parlour.games.capture.rules import COMPETITION, Act, Settings, Status, champion
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.house import house_orders
from parlour.games.capture.rules.moves import Fixture
from tests.games.capture.pitch import Pitch


@pytest.mark.parametrize("size", [*range(1, 8), 20])
def test_it_has_a_plan_for_every_position(size):
    random, counts = Random(0), range(size + 1)
    for flag, ours, theirs, lead in product(("ours", "theirs", "loose"), counts[1:], counts, (-9, -1, 9)):
        if theirs or flag != "theirs":
            plan = champion.plan_for(size, flag, ours, theirs, lead, random)
            assert plan.push + plan.tackle <= theirs
            assert size > champion.LARGEST_SOLVED or sum(plan[1:]) <= ours


@pytest.mark.parametrize("size", [1, 5, 9])
def test_the_rules_would_accept_its_orders_from_a_team(size):
    teams = (Team("a", "a", roster=tuple(f"a{number}" for number in range(size))), Team("b", "b", house="random"))
    chance, random = Chance(b"seed"), Random(0)
    ground = COMPETITION.setup(Fixture("cup", teams, Settings(60), size, 0), 0, chance).state
    while ground.status is Status.RUNNING:
        for player, order in house_orders("champion", COMPETITION.view(ground, "a"), random).items():
            ground = COMPETITION.apply(ground, "a", Act(player, *order), 0, chance).state
        ground = COMPETITION.expire(ground, ground.ends_at, chance).state
    assert ground.counted[0] == 60 * size


def test_it_mixes_its_plans_at_level_scores_and_stalls_on_a_lead():
    def plans(pitch):
        every = (house_orders("champion", pitch.view("a"), Random(seed)).values() for seed in range(50))
        return {" ".join(sorted(action for action, _ in orders)) for orders in every}

    assert len(plans(Pitch(flag="b1", banned="a3 b3"))) > 1
    assert plans(Pitch().play()) == {"PUSH PUSH PUSH"}
