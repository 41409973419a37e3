"""Each network has the faults that its page says, and both teams get the same."""

from collections import Counter
from itertools import groupby

import pytest

from parlour.cli.ctc_lab_options import HOUSE_TEAM, NETWORK
from parlour.games.capture.lab.network import NETWORKS
from parlour.games.capture.lab.teams import HOUSE_TEAMS
from tests.games.capture.lab.scripted import idle, play


def chatty(start):
    return lambda line: {"send": [{"to": mate, "body": [line["round"], line["tick"]]} for mate in start["mates"]]}


def delays(network):
    """The shares of messages by how long they took, as their addressees saw it."""
    _, lines = play(chatty, network=network, rounds=20)
    taken = Counter(
        6 * (line["round"] - message["body"][0]) + line["tick"] - message["body"][1]
        for own in lines.values()
        for line in own
        for message in line.get("inbox", [])
        if message["body"][0] < 18
    )
    return {delay: count / (18 * 6 * 20) for delay, count in taken.items()}


def test_the_commands_offer_what_there_is():
    assert (list(NETWORK.choices), tuple(HOUSE_TEAM.choices)) == (list(NETWORKS), HOUSE_TEAMS)


def test_messages_are_lost_repeated_and_delayed_at_the_stated_rates():
    assert delays("calm") == {1: 1}
    assert delays("lossy") == pytest.approx({1: 0.8 * 1.05}, abs=0.03)
    expected = dict.fromkeys((1, 2, 3), 0.8 / 3) | dict.fromkeys((6, 7, 8), 0.2 / 3)
    assert delays("slow") == pytest.approx(expected, abs=0.03)


def test_a_partition_cuts_two_from_three_for_five_rounds_in_ten():
    replay, lines = play(chatty, network="split", rounds=30)
    heard = [{message["from"] for message in line["inbox"]} for line in lines["a0"] if line.get("tick") == 3]
    for round_, mates in zip(replay.trace.rounds, heard, strict=True):
        assert len(round_.cut_off) in (0, 2)
        assert mates == {f"a{n}" for n in range(1, 5) if (n in round_.cut_off) == (0 in round_.cut_off)}
    assert {len(list(run)) for _, run in groupby(len(mates) == 4 for mates in heard)} >= {5}
    assert sum(len(mates) == 4 for mates in heard) == 15


def test_a_process_is_killed_every_four_rounds_and_it_is_not_held_against_the_team():
    trace = play(idle, network="crashy", rounds=40)[0].trace
    assert (8 <= trace.tallies[0].killed <= 10, trace.tallies[0].crashes) == (True, 0)


def test_both_teams_get_the_same_storm_and_the_seed_decides_it():
    replay, lines = play(chatty, chatty, network="storm", rounds=12)

    def story(player):
        return [[(one["from"][1:], one["body"]) for one in line.get("inbox", [])] for line in lines[player]]

    assert all(story(f"a{n}") == story(f"b{n}") for n in range(5))
    assert replay == play(chatty, chatty, network="storm", rounds=12)[0]
    assert replay.trace.rounds != play(chatty, chatty, network="storm", rounds=12, seed=2)[0].trace.rounds
    messages = [one for round_ in replay.trace.rounds for one in round_.messages if one.sender < "b"]
    tally = replay.trace.tallies[0]
    assert (tally.sent, tally.lost) == (len(messages), sum(one.loss is not None for one in messages))
    assert tally.late == sum(one.delays[0] > 1 for one in messages if one.delays)
