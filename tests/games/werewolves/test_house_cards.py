"""Cards of the game master's own, whose effects he applies by hand."""

import pytest

from tests.games.werewolves.client import NO_SHERIFF, NO_SUCH_ID, Master, error_of, players
from tests.support.callers import ok

HEXER = {"name": "Hexer", "text": "Curse a player.", "side": "villagers", "callAfter": "seer"}


def body(*cards, holder="Hexer"):
    seated = [*players("werewolf", "seer", "hunter", "villager", "villager"), {"name": "Zoe", "houseCard": holder}]
    return {"players": seated, "houseCards": cards, "options": NO_SHERIFF}


@pytest.fixture
def master(http):
    master = Master(http)
    master.start(body(HEXER))
    return master


def calls(game):
    return [due["for"] for due in game["waiting"]]


def kill(master, seat):
    return ok(master.call("POST", f"{master.path}/players/{master.ids[seat]}/kill"))


def test_the_holder_is_called_at_his_place_and_points_at_someone(master):
    assert (calls(master.game), master.game["houseCards"]) == (["seer", "house-card", "werewolves"], [HEXER])
    master.play("seer", "look", 0)
    game = master.play("house-card", "point", 3)
    assert (calls(game), game["history"][0]["play"]["targets"][0]["player"]["name"]) == (["werewolves"], "P3")


def test_he_is_called_though_the_role_before_him_is_dead_and_not_once_he_is(master):
    assert calls(kill(master, 1)) == ["house-card", "werewolves"]
    assert calls(kill(master, 5)) == ["werewolves"]


def test_a_house_card_on_the_wolves_side_hunts_with_them(http):
    game = Master(http).start(body({"name": "Hexer", "side": "werewolves"}))
    assert (game["players"][5]["side"]["current"], calls(game)) == ("werewolves", ["seer", "werewolves"])


def test_a_kill_has_the_usual_consequences_and_can_be_undone(master):
    assert calls(kill(master, 2))[0] == "hunter"
    assert all(player["isAlive"] for player in ok(master.call("POST", f"{master.path}/undo"))["players"])
    assert kill(master, 0)["won"]["by"] == "villagers"


def test_a_note_is_pinned_and_taken_off(master):
    def pin(text, player=master.ids[3]):
        return master.call("PUT", f"{master.path}/players/{player}/note", {"text": text})

    assert ok(pin("Cursed <b>"))["notes"] == {master.ids[3]: "Cursed <b>"}
    assert "notes" not in ok(pin(""))
    assert pin("Cursed", NO_SUCH_ID).status_code == 400


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (body(HEXER, HEXER), "More than one house card is called Hexer."),
        (body(HEXER, holder="Baker"), "No house card is called Baker."),
        (body(HEXER | {"callAfter": "hunter"}), '"hunter" has no call at night.'),
    ],
)
def test_wrong_house_cards_are_refused_with_their_cause(http, asked, cause):
    answer = Master(http).call("POST", "/games", asked)
    assert (error_of(answer), answer.json()["data"]) == ("BAD_REQUEST", cause)
