import pytest

from tests.games.werewolves.table import Table, refused, villagers

# The pack


def test_the_packs_victim_dies_at_dawn():
    table = Table(wolf="werewolf", witch="witch", **villagers(3)).wolves_eat("v1")
    assert (table.dead, table.having("eaten")) == (set(), {"v1"})
    table.passes()
    assert (table.time, table.killer_of("v1")) == ("day 1", ("werewolves", "eat"))
    assert table["v1"].is_revealed
    assert table["v1"].attributes == ()


def test_wolves_do_not_eat_each_other():
    with refused("CANT_EAT_EACH_OTHER"):
        Table(wolf="werewolf", mate="werewolf", **villagers(2)).wolves_eat("mate")


def test_the_wolves_win_with_their_dead():
    table = Table(wolf="werewolf", mate="werewolf", **villagers(2)).wolves_eat("v1").executes("mate").wolves_eat("v2")
    assert table.won == ("werewolves", {"wolf", "mate"})
    with refused("NO_MORE_PLAY_ALLOWED"):
        table.votes(wolf="v1")


def test_the_villagers_win_with_their_dead():
    table = Table(wolf="werewolf", **villagers(3)).wolves_eat("v1").executes("wolf")
    assert table.won == ("villagers", {"v1", "v2", "v3"})


# The big bad wolf


def test_the_big_bad_wolf_eats_a_second_villager():
    table = Table(bad="big-bad-wolf", **villagers(4)).wolves_eat("v1")
    with refused("TARGET_ALREADY_EATEN"):
        table.play("big-bad-wolf", "eat", "v1")
    with refused("CANT_EAT_EACH_OTHER"):
        table.play("big-bad-wolf", "eat", "bad")
    table.play("big-bad-wolf", "eat", "v2")
    assert table.dead == {"v1", "v2"}
    assert table.killer_of("v2") == ("big-bad-wolf", "eat")


@pytest.mark.parametrize("option", [True, False])
def test_he_stops_once_a_wolf_has_died(option):
    table = Table(
        {"bigBadWolf": {"isPowerlessIfWerewolfDies": option}}, bad="big-bad-wolf", wolf="werewolf", **villagers(5)
    )
    table.wolves_eat("v1").play("big-bad-wolf", "eat", "v2").executes("wolf")
    assert ("big-bad-wolf:eat" in table.waiting) is not option


def test_he_goes_hungry_when_the_pack_has_taken_the_last_villager():
    table = Table(bad="big-bad-wolf", wolf="werewolf", mate="werewolf", v1="villager").wolves_eat("v1")
    with refused("BAD_TARGETS_LENGTH"):
        table.play("big-bad-wolf", "eat", "v1")
    assert table.passes().won == ("werewolves", {"bad", "wolf", "mate"})


# The vile father of wolves


def test_an_infected_player_changes_side_at_once_and_keeps_his_power():
    table = Table(father="vile-father-of-wolves", guard="guard", witch="witch", **villagers(3))
    table.guard_protects("witch").wolves_infect("witch")
    assert (table["witch"].side, table["witch"].original_side) == ("werewolves", "villagers")
    assert not table.having("eaten")
    assert table.witch(poisons="v1").dead == {"v1"}


def test_there_is_one_infection_in_a_game():
    table = Table(father="vile-father-of-wolves", **villagers(4)).wolves_infect("v1").executes("v2")
    with refused("ONLY_ONE_INFECTION"):
        table.wolves_infect("v3")


def test_there_is_no_infection_once_he_is_dead():
    table = Table(father="vile-father-of-wolves", wolf="werewolf", **villagers(4)).wolves_eat("v1").executes("father")
    with refused("ABSENT_VILE_FATHER_OF_WOLVES"):
        table.wolves_infect("v2")


def test_a_thief_who_took_his_card_loses_the_infection_to_the_ancients_revenge():
    cards = ["vile-father-of-wolves", "seer"]
    table = Table(cards=cards, thief="thief", wolf="werewolf", old="ancient", **villagers(3))
    table.play("thief", "choose-card", card=0).wolves_eat("v1").executes("old")
    with refused("ABSENT_VILE_FATHER_OF_WOLVES"):
        table.wolves_infect("v2")


def test_a_wolf_who_eats_alone_cannot_infect():
    table = Table(father="vile-father-of-wolves", white="white-werewolf", bad="big-bad-wolf", **villagers(3))
    table.wolves_eat("v1")
    with refused("TARGET_MUST_BE_EATEN_BY_WEREWOLVES"):
        table.play("white-werewolf", "eat", table.target("bad", extras=("infect",)))
    with refused("TARGET_MUST_BE_EATEN_BY_WEREWOLVES"):
        table.passes().play("big-bad-wolf", "eat", table.target("v2", extras=("infect",)))


# The white werewolf


def test_the_white_werewolf_eats_only_other_wolves():
    table = Table(white="white-werewolf", wolf="werewolf", **villagers(3)).wolves_eat("v1")
    with refused("MUST_EAT_WEREWOLF"):
        table.play("white-werewolf", "eat", "v2")
    with refused("CANT_EAT_HIMSELF"):
        table.play("white-werewolf", "eat", "white")
    assert table.play("white-werewolf", "eat", "wolf").killer_of("wolf") == ("white-werewolf", "eat")


def test_nothing_stops_him():
    table = Table(white="white-werewolf", wolf="werewolf", guard="guard", witch="witch", **villagers(2))
    table.guard_protects("wolf").wolves_eat("v1").play("white-werewolf", "eat", "wolf")
    with refused("BAD_LIFE_POTION_USE"):
        table.witch(heals="wolf")
    assert "wolf" in table.passes().dead


@pytest.mark.parametrize(("interval", "nights"), [(1, [1, 2, 3, 4]), (2, [1, 3]), (3, [1, 4])])
def test_he_wakes_at_his_interval(interval, nights):
    table = Table({"whiteWerewolf": {"wakingUpInterval": interval}}, white="white-werewolf", **villagers(9))
    woke = []
    for night in range(1, 5):
        if table.wolves_eat(f"v{night}").awaited == ("white-werewolf", "eat"):
            woke.append(night)
            table.passes()
        table.executes(f"v{night + 4}")
    assert woke == nights


def test_he_wins_by_himself_only_as_the_last_one_alive():
    def last_night():
        return Table(white="white-werewolf", wolf="werewolf", mate="werewolf", v1="villager").wolves_eat("v1")

    assert last_night().passes().won == ("werewolves", {"white", "wolf", "mate"})
    table = Table(white="white-werewolf", wolf="werewolf", **villagers(2)).wolves_eat("v1")
    assert table.play("white-werewolf", "eat", "wolf").executes("v2").won == ("white-werewolf", {"white"})
