import re

import pytest

from tests.games.werewolves.narrator import Narrator, words
from tests.support.callers import ok


def test_a_story_is_open_to_whoever_has_its_address_once_the_game_has_ended(http):
    master = Narrator(http)
    master.create("werewolf", "hunter", "villager", "villager")
    ok(master.call("PUT", f"{master.path}/players/{master.ids[2]}/note", {"text": "Cheats"}))
    master.play("werewolves", "eat", 1)
    assert "/stories/" not in master.page()
    master.play("hunter", "shoot", 0)
    path = re.search(r"/play/werewolves/stories/\w+", master.page())[0]
    story = words(http.get(path).raise_for_status().text)
    assert ("The village wins" in story, "Night by night" in story, "Cheats" in story) == (True, True, False)
    assert [http.get(wrong).status_code for wrong in (path[:-1], f"{path}é", "/play/werewolves/stories/%00")] == [
        404
    ] * 3
    ok(master.call("POST", f"{master.path}/undo"))
    assert http.get(path).status_code == 404


@pytest.mark.parametrize("is_secret", [True, False])
def test_a_story_keeps_secret_ballots_secret(http, is_secret):
    master = Narrator(http)
    master.create("werewolf", "villager", "villager", "villager", options={"phones": {"areBallotsSecret": is_secret}})
    master.play("all", "elect-sheriff", votes={0: 1})
    ok(master.cancel())
    story = words(http.get(re.search(r"/play/werewolves/stories/\w+", master.page())[0]).text)
    assert ("For P1: P0" in story) != is_secret
