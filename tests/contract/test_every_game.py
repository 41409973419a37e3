"""Plays every game at random, wrong moves included, and holds it to what the referee relies on."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from random import Random

import pytest
from msgspec import msgpack

from parlour.app import GAMES
from parlour.core import Chance, Event, Refusal, Step
from parlour.kit.session import SessionRules
from parlour.tables.rules import TABLES
from tests.contract.subjects import SUBJECTS

SEEDS = range(30)
MOST_ATTEMPTS = 20_000


def each_game_that(has):
    return pytest.mark.parametrize("subject", list(filter(has, SUBJECTS)), ids=lambda subject: subject.game.name)


each_game = each_game_that(lambda _: True)


@dataclass
class Attempt:
    before: object
    stored_before: bytes
    choice: tuple | None
    """The actor and the move; None when the deadline came."""
    now: int
    chance: Chance
    step: Step | None
    """None when it was refused."""


def attempt(game, state, choice, now, chance):
    try:
        return game.apply(state, *choice, now, chance) if choice else game.expire(state, now, chance)
    except Refusal:
        return None


def play(subject, seed, luck):
    game, random, chance, now = subject.game, Random(seed), Chance(luck), 0
    state = game.setup(subject.config(random), now, chance).state
    attempts = []
    while game.status(state) not in subject.endings and len(attempts) < MOST_ATTEMPTS:
        choice = subject.move(state, random)
        now = now if choice else game.deadline(state)
        stored = msgpack.encode(state)
        step = attempt(game, state, choice, now, chance)
        attempts.append(Attempt(state, stored, choice, now, chance, step))
        state = step.state if step else state
    return attempts


@cache
def matches(subject):
    return [play(subject, seed, bytes([seed])) for seed in SEEDS]


def attempts(subject):
    return [one for match in matches(subject) for one in match]


def test_every_hosted_game_is_under_contract():
    """But those of the kit, which has `check_game`."""
    hosted = {rules for game in GAMES for rules in game.rules if not isinstance(rules, SessionRules)}
    assert {subject.game for subject in SUBJECTS} == {TABLES, *hosted}


@each_game
def test_games_end_and_their_clocks_stop(subject):
    for match in matches(subject):
        state = match[-1].step.state
        assert subject.game.status(state) in subject.endings
        assert subject.game.deadline(state) is None


@each_game
def test_neither_a_refusal_nor_a_move_alters_the_state_that_it_was_given(subject):
    assert any(one.step is None for one in attempts(subject))
    assert all(msgpack.encode(one.before) == one.stored_before for one in attempts(subject))


@each_game
def test_states_and_events_survive_their_stored_form(subject):
    game = subject.game
    for one in attempts(subject):
        restored = msgpack.decode(one.stored_before, type=game.state_type)
        assert restored == one.before
        assert attempt(game, restored, one.choice, one.now, one.chance) == one.step
        if one.step:
            stored = msgpack.encode(one.step.events)
            assert msgpack.decode(stored, type=tuple[Event[game.fact_type], ...]) == one.step.events


@each_game
def test_the_same_seed_gives_the_same_game_and_another_seed_another(subject):
    assert [play(subject, seed, bytes([seed])) for seed in SEEDS[:5]] == matches(subject)[:5]
    assert [play(subject, seed, b"other")[-1].step for seed in SEEDS[:5]] != [
        match[-1].step for match in matches(subject)[:5]
    ]


@each_game
def test_a_deadline_moves_on_and_starts_again_after_downtime(subject):
    game = subject.game
    for one in attempts(subject):
        deadline = game.deadline(one.before)
        resumed = game.deadline(game.resume(one.before, one.now + 10**9))
        assert resumed is None if deadline is None else resumed > one.now + 10**9
        if one.choice is None:
            following = game.deadline(one.step.state)
            assert following is None or following > deadline


@each_game
def test_a_deadline_follows_a_clock_that_was_set_back(subject):
    game, far_back = subject.game, 10**10
    for one in attempts(subject):
        if (deadline := game.deadline(one.before)) is not None:
            now = one.now - far_back
            assert now < game.deadline(game.resume(one.before, now)) < deadline - far_back // 2


@each_game_that(lambda subject: subject.has_secrets)
def test_no_view_holds_a_secret(subject):
    game, random, disguised = subject.game, Random(0), 0
    for one in attempts(subject)[::3]:
        for viewer, other in subject.disguises(one.before, random):
            assert game.view(other, viewer) == game.view(one.before, viewer)
            disguised += other != one.before
    assert disguised > len(SEEDS)


@each_game_that(lambda subject: subject.has_rounds)
def test_the_order_in_which_a_rounds_actions_arrive_does_not_matter(subject):
    random, reordered = Random(0), 0
    for match in matches(subject):
        changes = [one for one in match if one.step and one.step.state is not one.before]
        for together, group in groupby(changes, lambda one: one.choice and subject.is_simultaneous(one.choice[1])):
            if together and len(actions := list(group)) > 1:
                state = actions[0].before
                for one in random.sample(actions, len(actions)):
                    state = subject.game.apply(state, *one.choice, one.now, one.chance).state
                # Equal states resolve alike, since the rules are pure.
                assert state == actions[-1].step.state
                reordered += 1
    assert reordered > len(SEEDS)
