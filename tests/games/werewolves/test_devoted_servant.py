"""The devoted servant, who may take the role of someone who dies."""

import pytest

from parlour.games.werewolves.rules.model import notices
from tests.games.werewolves.phones import Phones
from tests.games.werewolves.table import Table, refused, villagers

OFFER = ("devoted-servant", "steal-role")


def household(options=None, **others):
    return Table(options, maid="devoted-servant", wolf="werewolf", **others, **villagers(6))


def steals(table, name):
    return table.play(*OFFER, name)


def test_a_death_waits_for_her_and_shows_her_card_in_place_of_his():
    table = household(hunter="hunter").wolves_eat("hunter")
    assert (table.awaited, table["hunter"].is_revealed, table.named(table.prompt.targets)) == (OFFER, False, ["hunter"])
    with refused("NOT_TARGETABLE"):
        steals(table, "v1")
    steals(table, "hunter")
    assert (table["maid"].role, table["maid"].is_revealed, table.waiting) == ("hunter", False, ["all:vote"])
    assert (table["hunter"].role, table["hunter"].is_revealed, table.having("stolen-role")) == (
        OFFER[0],
        True,
        {"hunter"},
    )


def test_a_death_that_follows_brings_a_new_offer():
    table = household(hunter="hunter").wolves_eat("hunter").passes().hunter_shoots("v1")
    assert (table.awaited, table.named(table.prompt.targets)) == (OFFER, ["v1"])


def test_dusk_and_victory_wait_and_she_takes_the_last_wolfs_place():
    table = household().wolves_eat("v1").passes().executes("wolf")
    assert (table.time, table.won) == ("day 1", None)
    assert (steals(table, "wolf").time, table["maid"].is_wolf, table["wolf"].is_wolf) == ("night 2", True, False)


def test_she_takes_the_side_that_he_started_on():
    table = household(father="vile-father-of-wolves").wolves_infect("v1").executes("v1")
    assert not steals(table, "v1")["maid"].is_wolf


def test_in_love_or_powerless_she_gets_no_offer():
    assert household(cupid="cupid").cupid_charms("maid", "v1").lovers_meet().wolves_eat("v2").awaited == ("all", "vote")
    table = household(ancient="ancient").wolves_eat("v1").passes().executes("ancient").passes()
    assert table.wolves_eat("v2").awaited == ("all", "vote")


def test_the_stolen_role_has_no_effect_on_death_but_his_attributes_do():
    table = household(ancient="ancient", cupid="cupid").cupid_charms("ancient", "v1").lovers_meet()
    steals(table.wolves_eat("v2").passes().executes("ancient"), "ancient")
    assert (table.having("powerless"), table.dead) == (set(), {"v1", "v2", "ancient"})


def test_a_stolen_angel_does_not_win():
    assert steals(household(angel="angel").executes("angel"), "angel").won is None


def test_the_role_starts_afresh():
    table = household(witch="witch").wolves_eat("v1").witch(heals="v1").executes("witch")
    assert steals(table, "witch").wolves_eat("v1").witch(heals="v1").dead == {"witch"}


def test_she_makes_the_first_nights_play_on_the_next_night():
    table = household(child="wild-child").play("wild-child", "choose-model", "v1").wolves_eat("child")
    assert steals(table, "child").having("worshiped") == set()
    assert table.executes("v1").awaited == ("wild-child", "choose-model")


def test_as_big_bad_wolf_she_ignores_earlier_deaths():
    table = household(big="big-bad-wolf", w2="werewolf").wolves_eat("v1").play("big-bad-wolf", "eat", "v2").passes()
    table.executes("w2").passes().wolves_eat("v3").passes().executes("big")
    assert "big-bad-wolf:eat" in steals(table, "big").waiting


def test_a_face_up_card_is_seen_in_her_hand():
    assert steals(household(vv="villager-villager").wolves_eat("vv"), "vv")["maid"].is_revealed


@pytest.mark.parametrize(("victim", "awaited"), [("v1", "delegate"), ("idiot", "vote")])
def test_as_sheriff_she_names_a_successor_unless_she_is_now_the_idiot(victim, awaited):
    table = household({"sheriff": {"isEnabled": True}}, idiot="idiot").elects("maid").wolves_eat(victim)
    assert steals(table, victim).awaited[1] == awaited


def test_she_is_charmed_no_more_and_the_other_charms_stand():
    table = household(piper="pied-piper").wolves_eat("piper").piper_charms("maid", "v1").passes()
    assert steals(table, "piper").having("charmed") == {"v1"}


def test_on_phones_the_offer_takes_as_long_whether_or_not_she_lives():
    def seen_by_the_screen(**roles):
        game = Phones({"areRevealedOnDeath": False}, wolf="werewolf", **roles, **villagers(5)).until("werewolves")
        game.taps("wolf", "a").until("devoted-servant")
        if game["b"].ask.action == "steal-role":
            game.taps("b", "a")
        return game.called, game.seconds_left, game.until("all").now, game.told(None)

    assert seen_by_the_screen(a="villager", b="devoted-servant") == seen_by_the_screen(
        a="devoted-servant", b="villager"
    )


def test_on_her_phone_she_learns_what_she_has_become():
    game = Phones(maid="devoted-servant", wolf="werewolf", hunter="hunter", **villagers(3)).until("werewolves")
    game.taps("wolf", "hunter").until("devoted-servant").taps("maid", "hunter").until("all")
    assert (game["maid"].mind.role, game.screen.players[2].role) == ("hunter", "devoted-servant")
    assert game.told("wolf", notices.Became) == []
