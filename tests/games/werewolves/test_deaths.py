import pytest

from tests.games.werewolves.table import Table, refused, villagers

WITH_SHERIFF = {"sheriff": {}}

# The hunter and the lovers


def test_a_grieving_hunter_still_shoots():
    table = Table(ana="werewolf", ben="hunter", cleo="cupid", dan="villager", eve="villager")
    table.cupid_charms("ben", "dan").lovers_meet().wolves_eat("dan")
    assert table.dead == {"ben", "dan"}
    assert table.named(table.record.deaths) == ["dan", "ben"]
    assert table.killer_of("ben") == ("cupid", "charm")
    assert table.awaited == ("hunter", "shoot")
    assert table.named(table.hunter_shoots("eve").record.actors) == ["ben"]


def test_the_wolves_wait_for_the_shot_and_if_it_kills_the_last_nobody_wins():
    table = Table(wolf="werewolf", hunter="hunter", **villagers(2)).wolves_eat("v1").executes("v2").wolves_eat("hunter")
    assert table.won is None
    assert table.hunter_shoots("wolf").won == (None, set())


def test_lovers_of_two_sides_win_as_the_last_two():
    table = Table(wolf="werewolf", cupid="cupid", **villagers(2)).cupid_charms("wolf", "cupid").lovers_meet()
    assert table.wolves_eat("v1").executes("v2").won == ("lovers", {"wolf", "cupid"})


def test_dead_lovers_win_with_their_own_side():
    table = Table(wolf="werewolf", cupid="cupid", **villagers(2)).cupid_charms("wolf", "v1").lovers_meet()
    assert table.wolves_eat("v1").won == ("villagers", {"cupid", "v1", "v2"})


def test_no_lovers_meet_if_cupid_dies_before_he_is_called():
    table = Table(angel="angel", cupid="cupid", wolf="werewolf", v1="villager").executes("cupid")
    assert table.waiting == ["werewolves:eat"]


# The order of what is owed


def test_by_day_the_play_caused_last_is_made_first():
    table = Table(WITH_SHERIFF, wolf="werewolf", hunter="hunter", **villagers(3)).elects("hunter")
    assert table.wolves_eat("v1").executes("hunter").waiting == ["sheriff:delegate", "hunter:shoot"]


def test_at_dawn_the_play_caused_first_stays_first():
    table = Table(WITH_SHERIFF, wolf="werewolf", hunter="hunter", **villagers(3)).elects("hunter")
    assert table.wolves_eat("hunter").waiting == ["hunter:shoot", "sheriff:delegate", "all:vote"]


# The ancient


@pytest.mark.parametrize("lives", [1, 2, 3])
def test_the_ancient_dies_at_his_last_life_and_takes_no_revenge_for_a_bite(lives):
    table = Table({"ancient": {"livesCountAgainstWerewolves": lives}}, wolf="werewolf", old="ancient", **villagers(5))
    for night in range(1, lives):
        assert table.wolves_eat("old")["old"].is_alive
        table.executes(f"v{night}")
    assert not table.wolves_eat("old")["old"].is_alive
    assert not table.having("powerless")


@pytest.mark.parametrize("option", [True, False])
def test_he_is_revealed_once_when_he_survives(option):
    table = Table({"ancient": {"isRevealedOnSurvival": option}}, wolf="werewolf", old="ancient", **villagers(3))
    assert table.wolves_eat("old")["old"].is_revealed is option
    first = table.named(table.record.reveals)
    second = table.named(table.executes("v1").wolves_eat("old").record.reveals)
    assert (first, second) == ((["old"], []) if option else ([], ["old"]))


def test_a_bite_that_is_stopped_costs_him_nothing():
    table = Table(wolf="werewolf", old="ancient", witch="witch", **villagers(3)).wolves_eat("old").witch(heals="old")
    assert not table["old"].is_revealed
    assert table.executes("v1").wolves_eat("old").witch()["old"].is_alive


def test_with_a_spare_life_he_resists_the_infection_which_is_spent():
    table = Table(father="vile-father-of-wolves", old="ancient", **villagers(4)).wolves_infect("old")
    assert (table["old"].side, table["old"].is_alive) == ("villagers", True)
    with refused("ONLY_ONE_INFECTION"):
        table.executes("v1").wolves_infect("old")
    assert "old" in table.wolves_eat("old").dead


def test_on_his_last_life_he_can_be_infected():
    table = Table(father="vile-father-of-wolves", old="ancient", **villagers(4)).wolves_eat("old").executes("v1")
    assert table.wolves_infect("old")["old"].side == "werewolves"


def test_his_revenge_takes_the_powers_of_all_who_started_as_villagers():
    table = Table(father="vile-father-of-wolves", old="ancient", seer="seer", hunter="hunter", **villagers(2))
    table.play("seer", "look", "v1").wolves_infect("seer").executes("old")
    assert table.having("powerless") == {"seer", "hunter", "v1", "v2"}
    assert table.waiting == ["werewolves:eat"]
    assert table.wolves_eat("hunter").waiting == ["all:vote"]


@pytest.mark.parametrize("option", [True, False])
def test_poison_on_him_cancels_a_shot_that_is_owed(option):
    table = Table(
        {"ancient": {"doesTakeHisRevenge": option}},
        hunter="hunter",
        old="ancient",
        witch="witch",
        wolf="werewolf",
        v1="villager",
    )
    table.wolves_eat("hunter").witch(poisons="old")
    assert table.waiting == (["all:vote"] if option else ["hunter:shoot", "all:vote"])


def test_a_shot_at_him_cancels_the_scapegoats_ban():
    table = Table(wolf="werewolf", cupid="cupid", goat="scapegoat", hunter="hunter", old="ancient", **villagers(2))
    table.cupid_charms("goat", "hunter").lovers_meet().wolves_eat("v1").votes(wolf="v2", v2="wolf")
    assert table.waiting == ["hunter:shoot", "scapegoat:ban-voting"]
    assert table.hunter_shoots("old").time == "night 2"


# The idiot


def idiot_table(options=None):
    return Table(options, wolf="werewolf", idiot="idiot", old="ancient", **villagers(5))


def test_the_idiot_survives_his_first_execution_and_loses_his_vote():
    table = idiot_table().wolves_eat("v1").executes("idiot")
    assert (table.record.vote_result, table["idiot"].is_alive, table["idiot"].is_revealed) == ("no-death", True, True)
    with refused("CANT_VOTE"):
        table.wolves_eat("v2").votes(idiot="wolf")
    assert "idiot" in table.executes("idiot").dead


def test_a_powerless_idiot_is_not_pardoned():
    assert "idiot" in idiot_table().wolves_eat("v1").executes("old").wolves_eat("v2").executes("idiot").dead


@pytest.mark.parametrize("option", [True, False])
def test_a_revealed_idiot_dies_with_the_ancient_even_of_a_bite(option):
    table = (
        idiot_table({"idiot": {"doesDieOnAncientDeath": option}}).wolves_eat("old").executes("idiot").wolves_eat("old")
    )
    assert table.dead == ({"old", "idiot"} if option else {"old"})
    assert not option or table.killer_of("idiot") == ("all", "reconsider")


def test_the_office_ends_with_an_idiot_sheriff_unless_he_is_powerless():
    assert idiot_table(WITH_SHERIFF).elects("idiot").wolves_eat("idiot").waiting == ["all:vote"]
    table = (
        idiot_table(WITH_SHERIFF).elects("idiot").wolves_eat("v1").executes("idiot").wolves_eat("v2").executes("old")
    )
    assert table.waiting == ["sheriff:delegate"]


# The rusty sword knight


def knight_table():
    return Table(left="werewolf", right="werewolf", knight="rusty-sword-knight", **villagers(4))


def test_the_eaten_knight_kills_the_nearest_wolf_on_his_left_at_dusk():
    table = knight_table().wolves_eat("knight")
    assert (table.having("contaminated"), table.dead) == ({"left"}, {"knight"})
    assert table.executes("v1").killer_of("left") == ("rusty-sword-knight", "disease")
    assert table.named(table.record.deaths) == ["v1", "left"]


def test_an_executed_knight_contaminates_nobody():
    assert knight_table().wolves_eat("v1").executes("knight").dead == {"v1", "knight"}


def test_what_a_death_at_dusk_causes_comes_before_the_nights_calls():
    table = Table(WITH_SHERIFF, knight="rusty-sword-knight", wolf="werewolf", mate="werewolf", **villagers(3))
    table.elects("wolf").wolves_eat("knight").executes("v1")
    assert (table.time, table.waiting) == ("night 2", ["sheriff:delegate", "werewolves:eat"])


def test_no_dawn_follows_a_night_without_plays():
    table = Table(knight="rusty-sword-knight", wolf="werewolf", **villagers(2)).wolves_eat("knight").executes("v1")
    assert (table.time, table.waiting, table.won[0]) == ("night 2", [], "villagers")
