"""The environments pass their libraries' own tests, and show no secret."""

import runpy
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from parlour.envs import aec, parallel
from tests.tables.tables import PLUGINS, ROOT

GAMES = [("werewolves", {"seats": 6}), ("capture-the-code", {"rounds": 4}), (PLUGINS[0], {"dice": 2}), (PLUGINS[1], {})]


@pytest.mark.parametrize(("game", "options"), GAMES, ids=["werewolves", "capture", "dice", "vote"])
def test_pettingzoos_own(game, options):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Observation (is not a NumPy array|space for each agent probably)")
        api_test(aec(game, **options), num_cycles=60)
    parallel_api_test(parallel(game, **options), num_cycles=200)
    seed_test(partial(aec, game, **options), num_cycles=20)
    parallel_seed_test(partial(parallel, game, **options), num_cycles=20)


def test_gymnasiums_own():
    check_env(gymnasium.make("parlour/Minesweeper-v0").unwrapped)


def test_minesweeper_is_won_by_shovelling_what_the_mask_allows():
    env = gymnasium.make("parlour/Minesweeper-v0", width=4, length=2, mines=1, render_mode="ansi")
    endings = set()
    for seed in range(20):
        field, info = env.reset(seed=seed)
        assert (field.shape, env.render()) == ((2, 4), "####\n####")
        is_over = False
        while not is_over:
            action = np.flatnonzero(info["action_mask"])[-1]
            field, reward, is_over, _, info = env.step(action)
            assert reward == -1 or field[action // 4, action % 4] < 9
        endings.add((reward, int((field == 9).sum()) == 1))
    assert {reward for reward, _ in endings} == {1, -1}
    assert (1, False) not in endings


def test_a_villagers_first_observation_is_the_same_wherever_the_wolves_are():
    env, seen, packs = aec("werewolves", deck=["werewolf", *["villager"] * 4]), set(), set()
    for seed in range(20):
        env.reset(seed=seed)
        match = env.unwrapped._episodes.match
        [wolf] = [seat for seat in env.agents if match.view(seat).me.role == "werewolf"]
        if wolf != "player_0":
            packs.add(wolf)
            seen.add(b"".join(part.tobytes() for part in env.observe("player_0").values()))
    assert (len(packs), len(seen)) == (4, 1)


def test_a_game_ends_with_rewards_even_for_one_who_ignores_the_mask():
    env = aec("werewolves", seats=5)
    env.reset(seed=1)
    assert "players:" in env.render()
    rewards, was_told = {}, False
    for seat in env.agent_iter():
        _, reward, is_over, _, info = env.last()
        rewards[seat], was_told = reward, was_told or "is_illegal" in info
        env.step(None if is_over else env.action_space(seat).n - 1)
    assert (set(rewards.values()), was_told) == ({1, -1}, True)


def test_the_example_trains_and_counts_its_games():
    example = runpy.run_path(str(ROOT / "examples" / "learn_capture.py"))
    env, random = example["new_env"](rounds=3), np.random.default_rng(0)
    weights = example["train"](env, 3, random)
    assert np.abs(weights).sum() > 0
    assert sum(example["evaluate"](env, weights, 4, random).values()) == 4
