"""Learns Capture the Code from wins and losses alone: python examples/learn_capture.py

It needs `pip install '.[envs]'`. Three team-mates share one linear policy, which REINFORCE trains against a team
that plays at random.
"""

from collections import Counter

import numpy as np

from parlour.envs import parallel

OURS = ("player_0", "player_2", "player_4")
GAMES_IN_A_BATCH = 20
LEARNING_RATE = 0.1


def new_env(rounds=10):
    return parallel("capture-the-code", seats=6, rounds=rounds)


def play(env, weights, random):
    """Our reward, and the gradient of the log-probability of all that our team did."""
    observations, _ = env.reset(seed=random.integers(2**32))
    gradient = np.zeros_like(weights)
    while env.agents:
        actions = {}
        for seat, seen in observations.items():
            features = seen["observation"]
            scores = weights @ features if seat in OURS else np.zeros(len(weights))
            odds = np.exp(scores - scores.max()) * seen["action_mask"] + 1e-12 * seen["action_mask"]
            odds /= odds.sum()
            actions[seat] = action = random.choice(len(odds), p=odds)
            if seat in OURS:
                gradient -= np.outer(odds, features)
                gradient[action] += features
        observations, rewards, *_ = env.step(actions)
    return rewards[OURS[0]], gradient


def untrained(env):
    """Weights of zero play at random."""
    return np.zeros((env.action_space(OURS[0]).n, *env.observation_space(OURS[0])["observation"].shape))


def train(env, batches, random):
    weights = untrained(env)
    for batch in range(1, batches + 1):
        rewards, gradients = zip(*(play(env, weights, random) for _ in range(GAMES_IN_A_BATCH)), strict=True)
        advantages = np.array(rewards) - np.mean(rewards)
        weights += LEARNING_RATE * np.tensordot(advantages, gradients, 1) / GAMES_IN_A_BATCH
        if batch % 20 == 0:
            print(f"After {batch * GAMES_IN_A_BATCH} games, the mean reward is {np.mean(rewards):+.2f}")
    return weights


def evaluate(env, weights, games, random):
    return Counter({1: "won", 0: "drawn", -1: "lost"}[play(env, weights, random)[0]] for _ in range(games))


if __name__ == "__main__":
    env, random = new_env(), np.random.default_rng(0)
    print("Before, against random play:", dict(evaluate(env, untrained(env), 1000, random)))
    weights = train(env, 200, random)
    print("After, against random play:", dict(evaluate(env, weights, 1000, random)))
