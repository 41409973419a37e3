from typing import get_args

import pytest

from parlour.games.capture.rules import COMPETITION, TRAINING, Stance
from parlour.games.capture.rules.facts import Effect, Resolved
from tests.games.capture.random_play import random_match


@pytest.mark.parametrize("game", [TRAINING, COMPETITION], ids=lambda game: game.name)
def test_the_flag_is_always_with_a_ready_player_and_worth_a_point_a_round(game):
    effects_seen = set()
    for seed in range(100):
        rounds_held = 0
        for step in random_match(game, seed):
            ground = step.state
            for report in (event.fact for event in step.events if isinstance(event.fact, Resolved)):
                rounds_held += report.holder is not None
                effects_seen.update(map(type, report.effects))
            assert ground.holder is None or ground.seated(ground.holder).stance is Stance.READY
            assert sum(team.score for team in ground.teams) == rounds_held
    assert effects_seen == set(get_args(Effect))
