from random import Random

from parlour.games.werewolves.rules.dealing.deal import open_village
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.rulebook import let_leave, make_play
from tests.games.werewolves.random_play import legal_play, random_deal
from tests.games.werewolves.table import Table, refused, villagers

WITH_SHERIFF = {"sheriff": {"isEnabled": True}}


def test_a_hunter_in_love_leaves_without_a_shot_or_a_broken_heart():
    table = Table(ana="werewolf", ben="hunter", cleo="cupid", **villagers(2))
    table.cupid_charms("ben", "v1").lovers_meet().leaves("ben")
    assert (table.dead, table.killer_of("ben")) == ({"ben"}, ("all", "leave"))
    assert table.waiting == ["werewolves:eat"]


def test_a_sheriff_who_leaves_still_delegates_even_if_he_is_the_idiot():
    table = Table(WITH_SHERIFF, ana="werewolf", ben="idiot", **villagers(3)).elects("ben").leaves("ben")
    assert table.waiting == ["sheriff:delegate", "werewolves:eat"]
    assert table.play("sheriff", "delegate", "v2").having("sheriff") == {"v2"}


def test_the_last_wolf_leaves_and_the_village_wins():
    assert Table(ana="werewolf", **villagers(3)).leaves("ana").won == ("villagers", {"v1", "v2", "v3"})


def test_dawn_comes_when_the_last_to_be_called_leaves():
    table = Table(ana="werewolf", ben="witch", **villagers(3)).wolves_eat("v1").leaves("ben")
    assert (table.time, table.named(table.record.deaths)) == ("day 1", ["ben", "v1"])


def test_a_tie_lapses_when_only_one_of_the_tied_is_left():
    table = Table(ana="werewolf", **villagers(7)).wolves_eat("v7").votes(v1="v2", v2="v3", v3="v1").leaves("v1")
    assert table.named(table.prompt.targets) == ["v2", "v3"]
    assert table.leaves("v2").time == "night 2"


def test_a_sheriffs_successor_settles_the_tie_that_he_left():
    table = Table(WITH_SHERIFF, ana="werewolf", **villagers(5)).elects("v3").wolves_eat("v5").votes(v1="v2", v2="v1")
    assert table.leaves("v3").waiting == ["sheriff:delegate", "sheriff:settle-votes"]


def test_the_dead_and_strangers_cannot_leave():
    table = Table(ana="werewolf", **villagers(4)).leaves("v1")
    for name in ("v1", "stranger"):
        with refused("NOT_TARGETABLE"):
            table.leaves(name)


def test_a_game_goes_on_whoever_leaves_and_whenever():
    for random in map(Random, range(1500)):
        village = open_village(random_deal(random))
        while not village.victory:
            assert village.actors(), village.due
            if random.random() < 0.2:
                village, _ = let_leave(village, random.choice(village.living).seat)
            else:
                village, _ = make_play(village, legal_play(prompt(village), random))
