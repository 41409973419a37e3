"""What a player is told, and what is made of his answers."""

import pytest

from parlour.games.capture.lab.game import Failure
from parlour.games.capture.lab.protocol import read_answer
from tests.games.capture.lab.scripted import idle, play, scripted


def test_a_player_who_does_nothing_learns_only_his_own_state_and_the_final_score():
    replay, lines = play(idle, rounds=2, players=2, ticks=2)
    start, *ticks, end = lines["b1"]
    fixed = {"me": "b1", "mates": ["b0"], "opponents": ["a0", "a1"], "rounds": 2, "ticks": 2, "restarted": False}
    assert start == {"type": "start", "seed": start["seed"], **fixed}
    own = {"state": "READY", "hasFlag": replay.events[0].holder == "b1", "acted": False, "inbox": [], "seen": []}
    assert ticks == [{"type": "tick", "round": n // 2, "tick": n % 2, **own} for n in range(4)]
    assert end == {"type": "end", "score": replay.events[-2].scores[1], "opponentScore": replay.events[-2].scores[0]}
    assert len({own[0]["seed"] for own in lines.values()}) == 4


def test_an_action_shows_its_target_at_the_next_tick_and_nothing_after_the_last():
    answers = {
        ("a0", 0, 0): {"action": "observe", "send": [{"to": "a1", "body": {"é": [1.5, None]}}]},
        ("a1", 0, 1): {"action": "PUSH", "target": "b1"},
        ("a0", 1, 2): {"action": "OBSERVE"},
    }
    replay, lines = play(scripted(answers), rounds=3, players=2, ticks=3)

    def sight(player):
        return {"player": player, "state": "READY", "hasFlag": player == replay.events[0].holder}

    assert [line["seen"] for line in lines["a0"][1:-1]] == [[], list(map(sight, ["a0", "a1", "b0", "b1"])), *[[]] * 7]
    assert lines["a1"][2]["inbox"] == [{"from": "a0", "body": {"é": [1.5, None]}}]
    assert (lines["a1"][3]["seen"], lines["a1"][3]["acted"]) == ([sight("b1")], True)
    assert (lines["a1"][4]["state"], lines["b1"][4]["state"]) == ("BANNED", "ON_GROUND")
    assert replay.trace.rounds[0].players["a1"].outcome == "pushed"


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ({"action": "LOOK", "target": "b0"}, "no free LOOK"),
        ({"action": "DANCE"}, 'no action called "DANCE"'),
        ({"action": ["PUSH"]}, "no action called"),
        ({"action": "PUSH"}, "needs a target"),
        ({"action": "PUSH", "target": "z9"}, "no player of this"),
        ({"action": "PUSH", "target": {}}, "a player's name"),
        ({"actoin": "CATCH"}, 'no field "actoin"'),
        ({"send": {"to": "a1", "body": 1}}, "a list of messages"),
        ({"send": [{"to": "a1"}]}, "a message is"),
        ({"send": [{"to": "b1", "body": 1}]}, "mates only"),
        ({"send": [{"to": "a0", "body": 1}]}, "mates only"),
        ({"send": [{"to": ["a1"], "body": 1}]}, "mates only"),
        ({"send": [{"to": "a1", "body": "é" * 512}]}, "this one has 1026"),
    ],
)
def test_what_is_refused_is_explained_and_uses_up_nothing(answer, error):
    replay, lines = play(scripted({("a0", 0, 0): answer}), rounds=1, players=2, ticks=3)
    _, _, told, later, _ = lines["a0"]
    assert error in told["errors"][0]
    assert replay.trace.rounds[0].players["a0"].errors == told["errors"]
    assert (told["acted"], told["seen"], "errors" in later, replay.trace.tallies[0].sent) == (False, [], False, 0)


def test_the_first_action_and_the_first_forty_messages_stand():
    answers = {
        ("a0", 0, 0): {"action": "OBSERVE", "send": [{"to": "a1", "body": n} for n in range(41)]},
        ("a0", 0, 1): {"action": "OBSERVE"},
    }
    _, lines = play(scripted(answers), rounds=1, players=2, ticks=3)
    assert [message["body"] for message in lines["a1"][2]["inbox"]] == list(range(40))
    assert "first 40" in lines["a0"][2]["errors"][0]
    assert ("already entered" in lines["a0"][3]["errors"][0], lines["a0"][3]["seen"]) == (True, [])


@pytest.mark.parametrize("line", [b"", b"[]", b"null", b"hello", b"{} {}", b'{"a": "\xff"}', b'{"a":' + b"[" * 10**5])
def test_only_an_object_is_an_answer(line):
    assert read_answer(line) is None


def test_a_crashed_player_misses_three_rounds_and_the_messages_sent_meanwhile():
    answers = {("a0", 1, 0): {"action": "CATCH"}, ("a0", 1, 1): Failure("exit", "exited")}
    answers |= {("a1", round_, 0): {"send": [{"to": "a0", "body": round_}]} for round_ in (3, 4)}
    replay, lines = play(scripted(answers), rounds=5, players=2, ticks=2)
    assert [line.get("round", line.get("restarted")) for line in lines["a0"][:-1]] == [False, 0, 0, 1, 1, True, 4, 4]
    assert [message["body"] for line in lines["a0"] for message in line.get("inbox", [])] == [4]
    notes = [round_.players["a0"] for round_ in replay.trace.rounds]
    assert (notes[1].action, notes[1].crash.tick, replay.trace.rounds[3].messages[0].loss) == ("CATCH", 1, "down")
    assert [(one.down, one.restarted) for one in notes[2:]] == [(True, False), (True, False), (False, True)]


def test_a_team_that_floods_the_network_leaves_room_in_the_replay_for_the_other():
    def flood(start):
        return lambda line: {"send": [{"to": start["mates"][0], "body": f"{line['round']:900} {n}"} for n in range(40)]}

    last_word = scripted({("b0", 39, 0): {"send": [{"to": "b1", "body": "heard"}]}})
    trace = play(flood, last_word, rounds=40, players=2, ticks=1)[0].trace
    assert sum(map(len, trace.bodies)) < 1_100_000
    assert [message.body is None for message in trace.rounds[39].messages[-2:]] == [True, False]
