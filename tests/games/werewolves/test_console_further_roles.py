"""What the console says, and keeps to itself, about the further roles, house cards and their options."""

import pytest

from tests.games.werewolves.client import players
from tests.games.werewolves.narrator import Narrator, rules, words
from tests.support.callers import ok
from tests.tables.tables import Table

PRETEND = "Pretend: nobody will answer."
OFFER = "Devoted servant, will you take"


@pytest.fixture
def master(http):
    return Narrator(http)


def kill(master, seat):
    ok(master.call("POST", f"{master.path}/players/{master.ids[seat]}/kill"))


def spares(holder, *roles):
    return [{"role": role, "for": holder} for role in roles]


def test_a_card_waits_for_the_servant(master):
    master.create("werewolf", "devoted-servant", "idiot", *["villager"] * 3)
    master.play("werewolves", "eat", 2)
    master.reads("The sun rises", "P2 did not survive the night.", OFFER)
    assert "card" not in master.script
    assert "Night falls" not in master.script
    master.play("devoted-servant", "steal-role")
    master.reads("Everyone, open your eyes.", "P2’s card: Idiot.", "Who among you")


def test_a_servant_in_love_is_called_all_the_same(master):
    master.create("werewolf", "devoted-servant", "cupid", *["villager"] * 3)
    master.play("cupid", "charm", 1, 3)
    master.play("lovers", "meet-each-other")
    master.play("werewolves", "eat", 2)
    master.reads("P2 did not survive the night.", PRETEND, OFFER, "open your eyes.", "P2’s card: Cupid.")


@pytest.mark.parametrize("is_shown", [True, False])
def test_a_dead_servant_is_called_only_while_her_card_is_hidden(master, is_shown):
    master.create("werewolf", "devoted-servant", *["villager"] * 4, options=rules(areRevealedOnDeath=is_shown))
    master.play("werewolves", "eat", 1)
    assert (OFFER in master.script) is not is_shown


def test_the_calls_do_not_tell_which_card_the_actor_has_used(master):
    game = master.create("werewolf", "actor", *["villager"] * 5, additionalCards=spares("actor", "guard"))
    master.play("actor", "choose-card", card=game["additionalCards"][0]["_id"])
    master.play("guard", "protect", 2)
    master.play("werewolves", "eat", 2)
    master.play("all", "vote", votes={0: 3})
    master.reads(PRETEND, "Actor, wake up.", PRETEND, "Guard, wake up.", "Werewolves, wake up")


def test_an_actor_spared_as_the_idiot_is_not_named_as_the_actor(master):
    game = master.create("werewolf", "actor", *["villager"] * 4, additionalCards=spares("actor", "idiot"))
    master.play("actor", "choose-card", card=game["additionalCards"][0]["_id"])
    master.play("werewolves", "eat", 2)
    master.play("all", "vote", votes={0: 1})
    master.reads("P1 is the idiot: pardoned")
    assert "P1’s card" not in master.script


def test_a_house_card_is_called_at_its_place_even_when_it_is_secretly_dead(master):
    master.start(
        {
            "players": [*players("werewolf", "seer", "guard", "villager"), {"name": "P4", "houseCard": "Owl"}],
            "houseCards": [{"name": "Owl", "callAfter": "seer"}],
            "options": rules(areRevealedOnDeath=False),
        }
    )
    kill(master, 4)
    master.play("seer", "look", 0)
    master.reads("Seer, go back to sleep.", PRETEND, "Owl, wake up", "Owl, go back to sleep.", "Guard, wake up.")


def test_a_drawn_side_is_not_foretold_and_is_then_shown_to_the_game_master(master):
    master.create("werewolf", "dog-wolf", *["villager"] * 3, options=rules(dogWolf={"isSideRandomlyChosen": True}))
    play = {"source": "dog-wolf", "action": "choose-side"}
    foretold = master.http.post(f"/play/werewolves{master.path}/forecast", json=play, headers=master.headers).text
    assert "data-is-legal" in foretold
    assert words(foretold) == "Chance decides when you confirm."
    side = master.play(*play.values())["players"][1]["side"]["current"]
    assert f"the side that chance drew: {side.capitalize()}." in master.screen
    assert "chance drew" not in master.script


@pytest.mark.parametrize("is_told", [True, False])
def test_house_rules_decide_whether_a_theft_and_a_charm_are_told(master, is_told):
    options = rules(thief={"isChosenCardRevealed": is_told}, piedPiper={"areCharmedPeopleRevealed": is_told})
    cards = spares("thief", "hunter", "villager")
    game = master.create("werewolf", "thief", "pied-piper", *["villager"] * 3, options=options, additionalCards=cards)
    master.play("thief", "choose-card", card=game["additionalCards"][0]["_id"])
    assert ("The thief takes a card: Hunter." in master.script) is is_told
    master.play("werewolves", "eat", 5)
    master.play("pied-piper", "charm", 3, 4)
    assert ("The pied piper charms P3 and P4." in master.script) is is_told


def test_the_seers_phone_shows_a_house_card_by_its_name(master):
    owl = {"name": "P3", "houseCard": "Owl"}
    body = {"players": [*players("werewolf", "seer", "villager"), owl], "houseCards": [{"name": "Owl"}]}
    master.start(body | {"options": rules()})
    master.play("seer", "look", 3)
    token = master.get("/seats")[1]["token"]
    phone = master.http.get("/play/werewolves/seat/view", headers={"Authorization": f"Bearer {token}"})
    assert "P3 Owl" in words(phone.text)


def test_with_phones_the_pretended_offer_is_one_step(master):
    table = Table(master.http, "werewolves", *"ABCDEF")
    deck = ["werewolf", "devoted-servant", *["villager"] * 4]
    hidden = rules(areRevealedOnDeath=False)
    table.start(deck=deck, hasGameMaster=True, phones={"doesWaitForGameMaster": True}, **hidden)
    master.headers = table.headers
    [game] = ok(master.call("GET", "/games"))
    master.path, master.ids = f"/games/{game['_id']}", [one["_id"] for one in game["players"]]
    master.play("werewolves", "eat", [one["role"]["current"] for one in game["players"]].index("devoted-servant"))
    master.reads("did not survive", PRETEND, OFFER)
    master.play("devoted-servant", "steal-role")
    assert OFFER not in master.script
