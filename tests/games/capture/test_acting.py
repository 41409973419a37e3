import pytest

from parlour.games.capture.rules import ADMIN, Act, Action, Bystander, End, Reason, Withdraw
from tests.games.capture.pitch import Pitch, refused

LATECOMER = (Bystander("a9", "a"),)


def test_the_first_action_of_a_round_stands():
    pitch = Pitch(flag="a1").enter("b1 grap a1")
    with refused(Reason.ALREADY_ACTED):
        pitch.enter("b1 push a1")
    assert pitch.play().holder == "b1"
    assert pitch.play("b1 push a1").down == {"a1": "ON_GROUND", "b1": "BANNED"}


def test_looking_is_free_in_any_state():
    for pitch in Pitch(banned="a2"), Pitch().enter("a2 catch"), Pitch().move(ADMIN, End()):
        before = pitch.ground
        assert pitch.enter("a2 look b1", "a2 look a2").ground is before


def test_observing_can_be_repeated_but_costs_the_round():
    pitch = Pitch().enter("a2 observe")
    before = pitch.ground
    assert pitch.enter("a2 observe").ground is before
    with refused(Reason.ALREADY_ACTED):
        pitch.enter("a2 catch")


@pytest.mark.parametrize("stance", ["banned", "on_ground"])
@pytest.mark.parametrize("action", ["observe", "catch", "grap a1", "push a1", "pass a1", "nothing"])
def test_a_player_who_is_down_can_only_get_ready(stance, action):
    pitch = Pitch(**{stance: "b1"})
    with refused(Reason.NOT_READY):
        pitch.enter(f"b1 {action}")
    assert pitch.play("b1 getready").down == {}


@pytest.mark.parametrize("action", ["look", "grap", "push", "pass", "look c1", "grap c1", "push a1", "pass a1"])
def test_a_target_is_needed_and_is_another_player_of_the_match(action):
    with refused(Reason.BAD_TARGET):
        Pitch().enter(f"a1 {action}")


def test_an_action_that_needs_no_target_ignores_one():
    assert Pitch(banned="a2").play("a2 getready nobody").down == {}


@pytest.mark.parametrize(
    ("actor", "player", "reason"),
    [
        ("a", "b1", Reason.NOT_YOUR_PLAYER),
        ("a", "a9", Reason.NOT_YOUR_PLAYER),
        ("c", "a1", Reason.NOT_YOUR_GROUND),
        (ADMIN, "a1", Reason.NOT_YOUR_GROUND),
    ],
)
def test_a_team_moves_only_its_own_players(actor, player, reason):
    with refused(reason):
        Pitch().move(actor, Act(player, Action.CATCH))


def test_an_action_that_names_a_round_counts_in_no_other():
    pitch = Pitch(flag="a1").play()
    for wrong in 0, 2:
        with refused(Reason.WRONG_ROUND):
            pitch.enter("b1 grap a1", round=wrong)
    assert pitch.enter("b1 grap a1", round=1).play().holder == "b1"


def test_nobody_acts_before_the_start_or_after_the_end():
    with refused(Reason.NOT_STARTED):
        Pitch(started=False).enter("a9 catch", bystanders=LATECOMER)
    with refused(Reason.GAME_OVER):
        Pitch(rounds=1).play("a1 observe").enter("a1 observe")


def test_a_latecomer_has_no_action():
    with refused(Reason.UNACCOUNTED_FOR):
        Pitch().enter("a9 getready", bystanders=LATECOMER)


def test_a_latecomer_can_be_aimed_at_in_vain():
    pitch = Pitch(flag="a1").enter("b1 push a9", "a1 pass a9", bystanders=LATECOMER).play("b2 catch")
    assert (pitch.down, pitch.holder) == ({"b1": "BANNED"}, "b2")


def test_a_deleted_player_stays_unknown_pushed_or_not():
    pitch = Pitch().move("a", Withdraw(("a2",))).play("b1 push a2")
    assert pitch.down == {"a2": "UNKNOWN", "b1": "BANNED"}
    with refused(Reason.UNACCOUNTED_FOR):
        pitch.enter("a2 getready")


def test_a_deleted_holder_loses_the_flag_and_his_action():
    pitch = Pitch(flag="a1").enter("a1 push b3").move("a", Withdraw(("a1",)))
    assert pitch.holder is None
    pitch.play("b1 grap a1", "b2 catch")
    assert (pitch.holder, pitch.down) == ("b2", {"a1": "UNKNOWN"})


def test_a_team_cannot_withdraw_its_opponents_or_change_a_finished_match():
    assert Pitch().move("a", Withdraw(("b1",))).down == {}
    assert Pitch(rounds=1).play().move("a", Withdraw(("a1",))).down == {}
