from xml.etree import ElementTree

import pytest

from tests.games.werewolves.client import error_of
from tests.support.callers import ok


def names(count):
    return "&".join(f"players[{number}][name]=P{number}" for number in range(count))


def test_the_api_says_what_it_is(http):
    assert ok(http.get("/werewolves")).keys() == ok(http.get("/werewolves/")).keys() == {"name", "version"}


def test_the_table_of_roles(http):
    roles = {role.pop("name"): role for role in ok(http.get("/werewolves/roles"))}
    assert len(roles) == 27
    assert roles["werewolf"] == {"side": "werewolves", "type": "werewolf", "maxInGame": 99}
    assert roles["three-brothers"] == {
        "side": "villagers",
        "type": "villager",
        "maxInGame": 3,
        "minInGame": 3,
        "recommendedMinPlayers": 15,
    }


@pytest.mark.parametrize("suffix", ["svg", "png"])
def test_every_role_has_a_card_of_its_own(http, suffix):
    drawings = set()
    for role in ok(http.get("/werewolves/roles")):
        card = http.get(f"/werewolves/img/roles/{role['name']}.{suffix}", follow_redirects=True)
        assert card.headers["Content-Type"] == "image/svg+xml"
        assert ElementTree.fromstring(card.content).get("viewBox") == "0 0 240 240"
        drawings.add(card.content)
    assert len(drawings) == 27
    assert error_of(http.get(f"/werewolves/img/roles/vampire.{suffix}")) == "NOT_FOUND"


def test_a_suggestion_can_be_played(master):
    query = f"{names(12)}&forbidden-roles[0]=thief".replace("[1]", "%5B1%5D")
    suggestion = ok(master.call("GET", f"/games/repartition?{query}"))
    assert [player["name"] for player in suggestion["players"]] == [f"P{number}" for number in range(12)]
    assert master.start(suggestion)["status"] == "playing"


def test_the_wishes_reach_the_dealer(master):
    query = f"{names(40)}&forbidden-roles[0]=seer&forbidden-roles[1]=big-bad-wolf"
    roles = {player["role"] for player in ok(master.call("GET", f"/games/repartition?{query}"))["players"]}
    assert (len(roles), roles & {"seer", "big-bad-wolf"}) == (25, set())


@pytest.mark.parametrize(
    ("query", "error"),
    [
        (names(3), "BAD_REQUEST"),
        (names(41), "BAD_REQUEST"),
        (f"{names(4)}&players[4][name]=%00", "BAD_REQUEST"),
        (f"{names(4)}&forbidden-roles[0]=villager", "BAD_REQUEST"),
        (f"{names(4)}&are-recommended-min-players-respected=maybe", "BAD_REQUEST"),
        (f"{names(4)}&players[4][name]=P0", "PLAYERS_NAME_NOT_UNIQUE"),
    ],
    ids=range(6),
)
def test_a_wrong_request_for_a_suggestion(master, query, error):
    assert error_of(master.call("GET", f"/games/repartition?{query}")) == error
