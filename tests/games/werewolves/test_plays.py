"""The checks that all plays share. Most cases have two faults, to show which one is told."""

import pytest

from parlour.games.werewolves.rules.model.names import NOBODY
from parlour.games.werewolves.rules.model.play import Ballot, Target
from tests.games.werewolves.table import Table, refused, villagers

STRANGER = 9


@pytest.mark.parametrize(
    ("source", "action", "choices", "reason"),
    [
        ("witch", "look", {}, "BAD_PLAY_SOURCE"),
        ("cupid", "look", {"side": "villagers"}, "BAD_PLAY_ACTION"),
        ("cupid", "charm", {"side": "villagers", "extras": ("another-vote",)}, "BAD_PLAY_ACTION_FOR_SIDE_CHOICE"),
        ("cupid", "charm", {"extras": ("another-vote",), "card": 0}, "BAD_PLAY_ACTION_FOR_JUDGE_REQUEST"),
        ("cupid", "charm", {"card": 0}, "BAD_PLAY_ACTION_FOR_CHOSEN_CARD"),
        ("cupid", "charm", {}, "TARGETS_REQUIRED"),
    ],
)
def test_a_play_of_the_wrong_kind(source, action, choices, reason):
    with refused(reason):
        Table(wolf="werewolf", cupid="cupid", **villagers(2)).play(source, action, **choices)


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        ((), "TARGETS_CANT_BE_EMPTY"),
        ((Target(NOBODY),), "BAD_TARGETS_LENGTH"),
        ((Target(0), Target(1), Target(2)), "BAD_TARGETS_LENGTH"),
        ((Target(STRANGER), Target(NOBODY, extras=("infect",))), "BAD_TARGET_STRUCTURE"),
        ((Target(0, extras=("infect", "heal")), Target(1)), "BAD_PLAY_ACTION_FOR_INFECTION"),
        ((Target(0, extras=("heal", "poison")), Target(1)), "BAD_PLAY_ACTION_FOR_POTION"),
        ((Target(STRANGER), Target(STRANGER)), "NOT_TARGETABLE"),
        ((Target(1), Target(1)), "NON_UNIQUE_TARGETS"),
    ],
)
def test_wrong_targets(targets, reason):
    with refused(reason):
        Table(wolf="werewolf", cupid="cupid", **villagers(2)).play("cupid", "charm", targets=targets)


def test_the_potions_are_counted_last():
    table = Table(wolf="werewolf", witch="witch", **villagers(2)).wolves_eat("v1")
    with refused("BAD_TARGET_STRUCTURE"):
        table.play("witch", "use-potion", table.target("v1", extras=("heal", "poison")))
    with refused("NON_UNIQUE_TARGETS"):
        table.play("witch", "use-potion", *[table.target("v1", extras=("poison",))] * 2)


def test_the_dead_cannot_be_targeted():
    with refused("NOT_TARGETABLE"):
        Table(wolf="werewolf", hunter="hunter", **villagers(2)).wolves_eat("hunter").hunter_shoots("hunter")


def test_a_play_ignores_targets_and_ballots_that_it_does_not_take():
    table = Table(wolf="werewolf", cupid="cupid", **villagers(2)).cupid_charms("v1", "v2")
    table.play("lovers", "meet-each-other", Target(STRANGER), ballots=(Ballot(0, 0),))
    assert (table.record.targets, table.record.ballots, table.village.tick) == ((), (), 3)


def test_a_record_has_the_time_of_the_play_and_the_players_after_the_dawn():
    record = Table(wolf="werewolf", **villagers(3)).wolves_eat("v1").record
    assert (record.turn, record.phase, record.tick) == (1, "night", 1)
    assert not record.players[1].is_alive
