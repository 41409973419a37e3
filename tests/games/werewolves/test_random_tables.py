from itertools import pairwise
from random import Random

from msgspec.structs import replace

from parlour.core import SPECTATOR, Chance
from parlour.core.table_game import only
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.table.state import Pace
from tests.games.werewolves.random_play import POWERS
from tests.games.werewolves.table_play import random_gathering, steps_of_a_game


def test_every_play_can_be_made_at_a_table_and_every_game_ends():
    played = set()
    for seed in range(400):
        records = [
            step.state.recent[0].record for step in steps_of_a_game(seed) if step.state.recent and step.state.table.pace
        ]
        played |= {(record.source, record.action) for record in records}
        if seed >= 100 and len(played) == len(POWERS):
            break
    assert played == POWERS


def test_a_game_without_a_game_master_ends_though_nobody_ever_answers():
    for seed in range(200):
        chance = Chance(bytes([seed]))
        state = WEREWOLVES.setup(replace(random_gathering(Random(seed)), pace=Pace(), bots=()), 1, chance).state
        while deadline := WEREWOLVES.deadline(state):
            state = WEREWOLVES.expire(state, deadline, chance).state
            assert state.village.turn <= len(state.ids.players) + 6
        assert state.status == "done"


def test_whoever_would_see_a_change_is_told_of_it():
    for seed in range(40):
        for before, after in pairwise(steps_of_a_game(seed)):
            for viewer in (SPECTATOR, *only(range(len(after.state.ids.players)))):
                if not any(event.reaches(viewer) for event in after.events):
                    assert WEREWOLVES.view(after.state, viewer) == WEREWOLVES.view(before.state, viewer), seed
