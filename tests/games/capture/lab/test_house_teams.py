"""The house teams, in a few seeded games. `python -m bench.capture_lab --table` plays enough to measure them."""

import importlib
from random import Random

import pytest

from parlour.games.capture.lab import results
from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.series import pair_up
from parlour.games.capture.lab.teams import HOUSE, house_team
from tests.games.capture.lab.scripted import play


@pytest.fixture
def house(monkeypatch):
    monkeypatch.syspath_prepend(HOUSE)
    return lambda name: lambda start: importlib.import_module(name).Player(start).tick


@pytest.mark.parametrize(("better", "worse", "network"), [("leader", "silent", "calm"), ("elected", "leader", "storm")])
def test_coordination_pays(house, better, worse, network):
    replay, _ = play(house(better), house(worse), network=network, rounds=300)
    first, second = replay.events[-2].scores
    assert first > 1.1 * second


def passers(start):
    """It sends nothing: the holder passes to any mate, and all the others catch."""
    random = Random(start["seed"])

    def tick(line):
        if line["acted"]:
            return {}
        if line["hasFlag"]:
            return {"action": "PASS", "target": random.choice(start["mates"])}
        return {"action": "CATCH" if line["state"] == "READY" else "GETREADY"}

    return tick


def test_a_team_that_only_passes_and_catches_loses_to_the_leader(house):
    first, second = play(house("leader"), passers)[0].events[-2].scores
    assert first > 1.5 * second


def test_the_second_game_of_a_pair_gives_each_team_the_luck_of_the_other(house):
    first, second = (
        play(house("elected"), house("elected"), network="storm", rounds=15, swapped=swapped)[0]
        for swapped in (False, True)
    )
    assert first.events[0].holder[0] != second.events[0].holder[0]
    assert [one.scores for one in first.events[1:-1]] == [one.scores[::-1] for one in second.events[1:-1]]


def test_the_table_is_made_of_the_games_that_real_processes_play(house, pool):
    conditions = {"network": "storm", "rounds": 10, "players": 3}
    pairing = pair_up(pool, house_team("elected"), house_team("leader"), Conditions(**conditions))
    _, real = pool.submit(results.play, pairing, 1, swapped=False).result()
    assert real.events == play(house("elected"), house("leader"), **conditions)[0].events


@pytest.mark.parametrize(("players", "ticks"), [(1, 1), (2, 3), (12, 6)])
def test_they_break_no_rule_in_a_team_of_any_size(house, players, ticks):
    for other in ("silent", "leader"):
        trace = play(house("elected"), house(other), rounds=8, players=players, ticks=ticks)[0].trace
        assert [tally.refused for tally in trace.tallies] == [0, 0]
