import pytest

from parlour.games.capture.rules.facts import Resolved
from parlour.games.capture.rules.outcomes import Aftermath
from parlour.games.capture.rules.receipts import verdicts
from tests.games.capture.pitch import Pitch


def explained(*actions, **before):
    pitch = Pitch(**before).play(*actions)
    facts = [event.fact for event in pitch.events]
    aftermath = Aftermath(pitch.ground, next(fact for fact in facts if isinstance(fact, Resolved)))
    found = {one.player: aftermath.explain(one) for one in verdicts(facts)[0] if one.action}
    return [" ".join(filter(None, found[action.split()[0]])) for action in actions]


@pytest.mark.parametrize(
    "round_",
    [
        {"a1 pass a2": "passed a2", "a2 catch": "received a1", "a3 pass a2": "no-flag", "b1 grap a1": "flag-passed a1"},
        {"a1 pass a2": "pass-intercepted b1", "a2 catch": "pass-intercepted b1", "b1 grap a2": "intercepted a2"},
        {"a1 pass a2": "not-caught a2", "a3 catch": "found", "b1 grap a3": "wrong-target a3"},
        {"a1 pass a2": "voided b1", "b1 push a1": "pushed a1", "b2 grap a1": "flag-dropped a1"},
        {"a1 catch": "nothing-came", "a2 grap a1": "own-flag a1", "b1 grap a1": "grapped a1"},
        {"a1 nothing": "idle", "a2 getready": "already-ready", "a3 observe": "observed", "b1 push a3": "pushed a3"},
    ],
)
def test_each_action_is_explained(round_):
    assert explained(*round_) == list(round_.values())


def test_whoever_loses_a_draw_is_told_to_whom():
    assert explained("b1 grap a1", "b2 grap a1") in (["grapped a1", "beaten b1"], ["beaten b2", "grapped a1"])
    assert explained("a1 catch", "b1 catch", flag=None) in (["found", "beaten a1"], ["beaten b1", "found"])


def test_in_a_training_a_mate_can_grap_and_the_fallen_get_up():
    assert explained("a2 grap a1", "a3 getready", training=True, banned="a3") == ["grapped a1", "got-ready"]
