from collections import Counter
from itertools import permutations

import pytest

from parlour.games.capture.rules.facts import Found, GotReady, Grapped, Intercepted, Lost, Passed, Pushed
from tests.games.capture.pitch import Pitch, possible_holders


def test_a_pusher_is_banned_and_his_target_falls():
    pitch = Pitch().play("b1 push a2")
    assert pitch.down == {"b1": "BANNED", "a2": "ON_GROUND"}
    assert pitch.effects == [Pushed("b1", "a2")]


def test_a_pushed_pusher_is_banned_and_his_push_still_lands():
    assert Pitch().play("b1 push a2", "a2 push b2").down == {"b1": "BANNED", "a2": "BANNED", "b2": "ON_GROUND"}


def test_a_banned_player_can_be_pushed_to_the_ground_even_by_a_mate():
    assert Pitch(banned="b2").play("b1 push b2").down == {"b1": "BANNED", "b2": "ON_GROUND"}


def test_a_pushed_player_graps_nothing():
    assert possible_holders("b1 grap a1", "a2 push b1", flag="a1") == {"a1"}


def test_a_pushed_holder_loses_the_flag_before_he_can_pass_or_be_grapped():
    pitch = Pitch(flag="a1").play("a1 pass a2", "b1 push a1", "b2 grap a1", "b3 catch")
    assert pitch.effects == [Pushed("b1", "a1"), Lost("a1"), Found("b3", caught=True)]


def test_a_holder_who_pushes_loses_the_flag():
    assert possible_holders("a1 push b1", flag="a1") == {"a2", "a3", "b2", "b3"}


@pytest.mark.parametrize("receiver", ["a2", "b1"])
def test_a_pass_reaches_a_target_who_catches(receiver):
    actions = f"a1 pass {receiver}", f"{receiver} catch", "a3 catch"
    assert possible_holders(*actions, flag="a1") == {receiver}
    assert Pitch(flag="a1").play(*actions).effects == [Passed("a1", receiver)]


def test_one_of_the_opponents_who_grap_the_target_intercepts():
    assert possible_holders("a1 pass a2", "a2 catch", "b1 grap a2", "b2 grap a2", flag="a1") == {"b1", "b2"}


def test_a_pass_that_nobody_would_catch_is_intercepted_too():
    pitch = Pitch(flag="a1", on_ground="a2").play("a1 pass a2", "b1 grap a2", "a3 catch")
    assert pitch.effects == [Passed("a1", "a2"), Intercepted("b1")]


def test_the_passers_mates_do_not_intercept():
    assert possible_holders("a1 pass b1", "b1 catch", "a2 grap b1", flag="a1") == {"b1"}


def test_a_pass_that_is_not_caught_is_lost():
    pitch = Pitch(flag="a1").play("a1 pass a2", "b1 catch", "b2 grap a1")
    assert pitch.effects == [Passed("a1", "a2"), Lost("a1"), Found("b1", caught=True)]


def test_a_pushed_target_does_not_catch():
    assert possible_holders("a1 pass a2", "a2 catch", "b1 push a2", flag="a1") == {"a1", "a3", "b2", "b3"}


def test_a_pass_without_the_flag_does_nothing():
    pitch = Pitch(flag="a1").play("a2 pass a3", "a3 catch", "b1 grap a3")
    assert (pitch.holder, pitch.effects) == ("a1", [])


def test_an_opponent_graps_the_flag_from_its_holder():
    pitch = Pitch(flag="a1").play("b1 grap a1", "b2 grap b1", "a2 grap b1")
    assert (pitch.holder, pitch.effects) == ("b1", [Grapped("b1", "a1")])


def test_grappers_have_equal_chances():
    graps = "b1 grap a1", "b2 grap a1", "b3 grap a1"
    wins = Counter(Pitch(flag="a1", seed=seed).play(*graps).holder for seed in range(240))
    assert wins.keys() == {"b1", "b2", "b3"}
    assert all(55 <= count <= 105 for count in wins.values())


def test_a_mate_graps_nothing():
    assert possible_holders("a2 grap a1", flag="a1") == {"a1"}


def test_a_pass_gets_away_from_those_who_grap_the_passer():
    assert possible_holders("a1 pass a2", "a2 catch", "b1 grap a1", flag="a1") == {"a2"}


def test_in_training_everyone_else_is_an_opponent():
    assert possible_holders("a2 grap a1", flag="a1", training=True) == {"a2"}
    assert possible_holders("a1 pass a2", "a2 catch", "a3 grap a2", flag="a1", training=True) == {"a3"}


def test_a_loose_flag_goes_to_one_of_those_who_catch():
    assert possible_holders("a2 catch", "b1 catch", flag=None) == {"a2", "b1"}


def test_a_loose_flag_that_nobody_catches_goes_to_any_ready_player():
    assert possible_holders(flag=None, banned="a1 b1", on_ground="a2") == {"a3", "b2", "b3"}


def test_with_nobody_ready_the_flag_lies_until_the_round_after_someone_gets_up():
    pitch = Pitch(flag=None, on_ground="a1 a2 a3 b1 b2 b3").play("b2 getready")
    assert (pitch.holder, pitch.scores) == (None, [0, 0])
    assert pitch.play().effects == [Found("b2", caught=False)]
    assert pitch.scores == [0, 1]


def test_only_those_who_get_ready_are_back():
    pitch = Pitch(banned="a2 a3", on_ground="b1").play("a2 getready", "b1 getready", "b2 getready")
    assert pitch.down == {"a3": "BANNED"}
    assert pitch.effects == [GotReady("a2"), GotReady("b1")]


def test_a_push_keeps_a_player_from_getting_ready():
    assert Pitch(on_ground="a2").play("a2 getready", "b1 push a2").down == {"a2": "ON_GROUND", "b1": "BANNED"}


def test_the_point_goes_to_the_team_that_holds_the_flag_when_the_round_ends():
    assert Pitch(flag="a1").play().play("b1 grap a1").play().scores == [1, 2]


def test_the_order_of_arrival_never_matters():
    actions = "a1 pass a2", "b1 grap a2", "b2 grap a2", "b3 push a3", "a3 catch"
    results = {(pitch.ground, pitch.events[-1]) for order in permutations(actions) for pitch in [Pitch().play(*order)]}
    assert len(results) == 1
