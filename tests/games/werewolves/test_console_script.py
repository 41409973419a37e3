"""What the console has the game master read aloud, at the awkward moments of an evening."""

import re

import pytest

from tests.games.werewolves.narrator import Narrator, rules

PRETEND = "Pretend: nobody will answer."


@pytest.fixture
def master(http):
    return Narrator(http)


def test_a_departure_wipes_neither_the_opening_nor_a_vision_nor_the_dawn(master):
    master.create("werewolf", "seer", *["villager"] * 6)
    master.take_out(7)
    master.reads("Welcome to the village.", "P7 leaves", "Night falls.", "Seer, wake up.")
    master.play("seer", "look", 0)
    master.take_out(6)
    master.reads("Seer, go back to sleep.", "The seer has seen: Werewolf.", "P6 leaves", "Werewolves, wake up")
    master.play("werewolves", "eat", 2)
    master.take_out(5)
    master.take_out(4)
    master.reads("The sun rises", "P2 did not survive the night.", "P5 leaves", "P4 leaves", "Who among you")
    assert "P2 dies, eaten by the werewolves." in master.screen.partition("For your eyes only")[2].partition("Count")[0]
    master.take_out(0)
    master.reads("P2 did not survive the night.", "P0 leaves", "The village wins")


def test_the_cue_to_touch_the_infected_stays_until_he_himself_leaves(master):
    master.create("vile-father-of-wolves", "witch", *["villager"] * 4)
    master.play("werewolves", "eat", targets=[{"player": master.ids[2], "isInfected": True}])
    master.take_out(5)
    assert "touch P2 on the head" in master.screen
    master.take_out(2)
    assert "on the head" not in master.screen


@pytest.mark.parametrize("is_hidden", [True, False])
def test_the_dead_are_called_at_their_own_place_while_their_cards_are_hidden(master, is_hidden):
    cast = ("werewolf", "seer", "guard", "witch", *["villager"] * 4)
    master.create(*cast, options=rules(areRevealedOnDeath=not is_hidden))
    master.take_out(1)
    master.take_out(3)
    if is_hidden:
        master.reads("Night falls.", PRETEND, "Seer, wake up.", "Seer, go back to sleep.", "Guard, wake up.")
    assert master.script.count(PRETEND) == is_hidden
    master.play("guard", "protect", 2)
    assert PRETEND not in master.script
    master.play("werewolves", "eat", 4)
    if is_hidden:
        master.reads("Werewolves, go back", PRETEND, "Witch, wake up.", "Witch, go back to sleep.", "The sun rises")
    assert master.script.count(PRETEND) == is_hidden
    master.play("all", "vote", votes={0: 5})
    assert ("Seer, wake up." in master.script) is is_hidden


def test_a_hidden_death_silences_neither_the_sisters_nor_the_big_bad_wolf(master):
    cast = ("werewolf", "big-bad-wolf", "two-sisters", "two-sisters", "villager", "villager")
    master.create(*cast, options=rules(areRevealedOnDeath=False))
    master.take_out(0)
    master.take_out(2)
    master.reads(PRETEND, "Sisters, wake up", "Werewolves, wake up")
    master.play("werewolves", "eat", 4)
    master.reads(PRETEND, "Big bad wolf, wake up", "The sun rises")


def test_a_spare_card_and_a_fox_who_missed_are_called_too(master):
    spares = [{"role": role, "for": "thief"} for role in ("seer", "villager")]
    master.create("werewolf", "thief", "villager", "fox", *["villager"] * 3, additionalCards=spares)
    master.play("thief", "choose-card")
    master.reads("Thief, go back", PRETEND, "Seer, wake up.", "Fox, wake up.")
    master.play("fox", "sniff", 3)
    master.play("werewolves", "eat", 6)
    master.play("all", "vote", votes={0: 5})
    master.reads(PRETEND, "Seer, wake up.", PRETEND, "Fox, wake up.", "Werewolves, wake up")


def test_a_ban_from_the_angels_vote_names_its_day(master):
    master.create("werewolf", "angel", "scapegoat", "villager", "villager", "villager")
    master.play("all", "vote", votes={0: 3, 3: 0})
    assert "tomorrow" not in master.script
    master.play("scapegoat", "ban-voting", 3)
    master.reads("No vote on day 2 for P3.")
    assert "tomorrow" not in master.screen


def test_a_nights_victim_died_in_that_night(master):
    master.create("werewolf", "hunter", "villager", "villager", "villager")
    master.play("werewolves", "eat", 1)
    master.play("hunter", "shoot", 2)
    assert re.findall(r"† (\w+ \d)", master.screen) == ["Night 1", "Day 1"]
    master.play("all", "vote", votes={3: 0})
    assert re.findall(r"† (\w+ \d)", master.screen) == ["Night 1", "Day 1", "Day 1"]


def test_the_village_hears_of_the_votes_that_it_loses(master):
    late = {"roles": {"sheriff": {"electedAt": {"turn": 2, "phase": "day"}}}}
    master.create("werewolf", "scapegoat", *["villager"] * 5, options=late)
    master.play("werewolves", "eat", 6)
    master.play("all", "vote", votes={0: 2, 2: 0})
    master.play("scapegoat", "ban-voting", 0, 2, 3, 4, 5)
    assert "Nobody has the right" not in master.script
    master.play("werewolves", "eat", 5)
    master.reads("The sun rises", "so no sheriff is elected.", "so there is no vote today.", "Night falls.")
    master.play("werewolves", "eat", 4)
    assert "Nobody has the right" not in master.script
    master.play("all", "vote", votes={2: 3, 3: 2})
    master.take_out(3)
    master.reads("P3 and P2 are tied.", "P3 leaves", "The tie can no longer be settled", "Night falls.")


@pytest.mark.parametrize(("role", "has_successor"), [("idiot", False), ("villager", True)])
def test_the_village_hears_that_an_idiot_sheriff_has_no_successor(master, role, has_successor):
    master.create("werewolf", role, "villager", "villager", options={"roles": {"areRevealedOnDeath": False}})
    master.play("all", "elect-sheriff", votes={0: 1})
    master.play("werewolves", "eat", 1)
    assert ("The sheriff has no successor" in master.script) is not has_successor
    assert "idiot" not in master.script.lower()
