import pytest

from parlour.core import SPECTATOR
from parlour.games.capture.rules import ADMIN
from tests.games.capture.pitch import Pitch


def actions(sightings):
    return {sighting.id: sighting.action for sighting in sightings if sighting.action}


def test_a_look_shows_the_actions_of_mates_only():
    view = Pitch().enter("a2 catch", "b1 grap a1").view("a")
    assert (actions(view.players), view.observed) == ({"a2": "CATCH"}, None)


def test_a_ground_can_let_looks_show_actions():
    assert actions(Pitch(look_shows_actions=True).enter("b1 grap a1").view("a").players) == {"b1": "GRAP"}


def test_observing_shows_what_is_entered_so_far_for_that_round_and_team_only():
    pitch = Pitch().enter("a2 observe", "b1 grap a1")
    assert actions(pitch.view("a").observed) == {"a2": "OBSERVE", "b1": "GRAP"}
    assert pitch.view("b").observed is None
    assert pitch.play().view("a").observed is None


def test_on_a_sealed_ground_opponents_are_observed_a_round_late():
    pitch = Pitch(sealed=True).play("b1 catch", "a3 catch").enter("a2 observe", "b1 push a1", "b2 grap a1")
    assert actions(pitch.view("a").observed) == {"a2": "OBSERVE", "b1": "CATCH"}


def test_a_seal_outranks_looks_that_show_actions():
    assert actions(Pitch(sealed=True, look_shows_actions=True).enter("b1 catch").view("a").players) == {}


def test_a_training_hides_nothing_from_its_team():
    view = Pitch(training=True, sealed=True).enter("a2 observe", "a3 catch").view("a")
    assert actions(view.players) == actions(view.observed) == {"a2": "OBSERVE", "a3": "CATCH"}


@pytest.mark.parametrize("viewer", [ADMIN, SPECTATOR])
def test_outsiders_see_stances_and_the_flag_but_no_open_action(viewer):
    view = Pitch(flag="a1", banned="b3", look_shows_actions=True).enter("a2 observe", "b1 catch").view(viewer)
    assert (actions(view.players), view.observed) == ({}, None)
    assert [each.id for each in view.players if each.has_flag or each.stance == "BANNED"] == ["a1", "b3"]


@pytest.mark.parametrize("viewer", ["a", ADMIN, SPECTATOR])
def test_on_a_sealed_ground_actions_that_came_to_nothing_leave_no_trace(viewer):
    def told(pitch):
        return pitch.view(viewer), [event for event in pitch.events if event.reaches(viewer)]

    busy = Pitch(flag="a1", sealed=True).play("b1 grap a2", "b2 pass b3", "b3 getready").enter("b1 push a1")
    assert told(busy) == told(Pitch(flag="a1", sealed=True).play())
