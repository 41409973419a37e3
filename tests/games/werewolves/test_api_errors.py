"""Errors over HTTP. The recorded games and the other API tests meet the types that are not here."""

import json
from importlib import import_module

import pytest

from parlour.games.werewolves.api.wire.errors import CODES
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.order import ROLES
from tests.games.werewolves.client import NO_SUCH_ID, Master, error_of, players
from tests.support.callers import ok
from tests.support.servers import http_client

PLAIN = players("werewolf", "villager", "villager", "villager")
WITH_THIEF = players("werewolf", "thief", "villager", "villager")


@pytest.fixture(scope="module")
def idle_master(server):
    """One who never has a game."""
    with http_client(server.url) as http:
        yield Master(http)


def coded(answer):
    return error_of(answer), answer.json()["code"]


def seated(*positions):
    return [player | {"position": position} for player, position in zip(PLAIN, positions, strict=False)] + PLAIN[
        len(positions) :
    ]


def named(name):
    return [PLAIN[0] | {"name": name}, *PLAIN[1:]]


def cards(*roles):
    return [{"role": role, "for": "thief"} for role in roles]


def test_every_reason_of_the_rules_has_a_code_but_those_that_0_11_did_not_have():
    roles = [import_module(f"parlour.games.werewolves.rules.roles.{name.replace('-', '_')}") for name in ROLES]
    reasons = [*Reason, *(reason for role in roles for reason in getattr(role, "Reason", ()))]
    assert {reason.name for reason in reasons} - CODES.keys() == {
        "BAD_GROUPS",
        "BAD_HOUSE_CARDS",
        "DECK_DOES_NOT_FIT",
        "TOO_MANY_HANDOVERS",
        "NOT_YOURS_TO_MAKE",
        "CANT_BE_CANCELED",
        "NOTHING_TO_UNDO",
        "CANT_BE_REVIEWED",
    }
    assert list(CODES.values()) == [*range(1, 15), *range(14, 71)]


@pytest.mark.parametrize(
    ("who", "spare", "error", "code"),
    [
        (named(" <b>P1</b>"), [], "PLAYERS_NAME_NOT_UNIQUE", 8),
        (players(*["villager"] * 4), [], "NO_WEREWOLF_IN_GAME_COMPOSITION", 9),
        (players(*["werewolf"] * 4), [], "NO_VILLAGER_IN_GAME_COMPOSITION", 10),
        (players("werewolf", *["two-sisters"] * 3), [], "SISTERS_MUST_BE_TWO", 38),
        (players("werewolf", *["three-brothers"] * 4), [], "BROTHERS_MUST_BE_THREE", 39),
        (players("werewolf", *["seer"] * 3), [], "TOO_MUCH_PLAYERS_WITH_ROLE", 46),
        (PLAIN, cards("seer", "witch"), "ADDITIONAL_CARDS_NOT_ALLOWED", 60),
        (WITH_THIEF, cards("seer", "two-sisters"), "FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF", 61),
        (WITH_THIEF, [], "NEED_ADDITIONAL_CARDS_FOR_THIEF", 62),
        (seated(0), [], "ALL_PLAYERS_POSITION_NOT_SET", 66),
        (seated(0, 1, 1, 2), [], "PLAYERS_POSITION_NOT_UNIQUE", 67),
        (seated(0, 1, 2, 10**18), [], "PLAYER_POSITION_TOO_HIGH", 68),
        (WITH_THIEF, cards("seer"), "THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED", 69),
    ],
)
def test_a_wrong_deal(idle_master, who, spare, error, code):
    assert coded(idle_master.call("POST", "/games", {"players": who, "additionalCards": spare})) == (error, code)


@pytest.mark.parametrize(
    "change",
    [
        {"players": PLAIN[:3]},
        {"players": players("werewolf", *["villager"] * 40)},
        {"players": players("werewolf", "villager", "villager", "vampire")},
        {"players": seated(-1, 0, 1, 2)},
        *({"players": named(name)} for name in ["", " <br> ", "x" * 31, "a < b", "<<b>script>", "a\0b", "\ud800", 7]),
        {"additionalCards": [{"role": "seer", "for": "witch"}]},
        {"options": None},
        *({"options": {"roles": {"raven": {"markPenalty": penalty}}}} for penalty in [0, 6, 1.5, "2", 10**400]),
        {"options": {"roles": {"ancient": {"livesCountAgainstWerewolves": 0}}}},
    ],
)
def test_a_malformed_game(idle_master, change):
    body = json.dumps({"players": PLAIN} | change)
    assert coded(idle_master.call("POST", "/games", content=body)) == ("BAD_REQUEST", 1)


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b'{"x":' + b"[" * 100_000], ids=lambda body: repr(body[:8])
)
def test_a_body_that_is_no_json_object(idle_master, body):
    for path in ("/users", "/users/login", "/games", f"/games/{NO_SUCH_ID}/play"):
        assert error_of(idle_master.call("POST", path, content=body)) == "BAD_REQUEST"


@pytest.mark.parametrize(
    "query", ["status=lost", "status=%00", "history-limit=-1", "history-limit=a", "history-limit=1e999"]
)
def test_a_malformed_query(idle_master, query):
    assert error_of(idle_master.call("GET", f"/games?{query}")) == "BAD_REQUEST"


def test_what_no_route_takes_has_the_games_shape_and_is_open_to_any_origin(idle_master):
    origin = {"Origin": "http://localhost:3000"}
    answers = [
        idle_master.call("GET", "/nowhere", headers=origin),
        idle_master.call("DELETE", "/games", headers=origin),
        idle_master.call("POST", "/games", "x" * 1_000_001, headers=origin),
    ]
    assert [(answer.status_code, error_of(answer)) for answer in answers] == [
        (404, "NOT_FOUND"),
        (405, "BAD_REQUEST"),
        (413, "BAD_REQUEST"),
    ]
    assert {answer.headers["Access-Control-Allow-Origin"] for answer in answers} == {"*"}


def test_a_fault_of_the_server_is_told_without_its_details(idle_master, monkeypatch):
    monkeypatch.setattr("parlour.games.werewolves.api.wire.answers.role", lambda role: {}["a secret"])
    answer = idle_master.call("GET", "/roles")
    assert (answer.status_code, *coded(answer)) == (500, "INTERNAL_SERVER_ERROR", 5)
    assert "secret" not in answer.text


def test_wrong_targets_and_cards_change_nothing(master):
    game = master.create("werewolf", "thief", "villager", "villager", additionalCards=cards("seer", "witch"))
    missing = master.try_play("thief", "choose-card", card=NO_SUCH_ID)
    assert (missing.status_code, *coded(missing)) == (404, "CHOSEN_CARD_NOT_FOUND", 64)
    card = game["additionalCards"][0]["_id"]
    before, wolf = master.play("thief", "choose-card", card=card), master.ids[0]
    for choices, expected in [
        ({"card": card}, ("BAD_PLAY_ACTION_FOR_CHOSEN_CARD", 63)),
        ({"targets": [{}]}, ("BAD_TARGET_STRUCTURE", 25)),
        ({"targets": [{"player": wolf, "isInfected": True}]}, ("BAD_PLAY_ACTION_FOR_INFECTION", 57)),
        ({"targets": [{"player": wolf, "potion": {"death": True}}]}, ("BAD_PLAY_ACTION_FOR_POTION", 58)),
        ({"targets": [{"player": wolf + "\n"}]}, ("BAD_REQUEST", 1)),
        ({"targets": None}, ("BAD_REQUEST", 1)),
        ({"side": "lovers"}, ("BAD_REQUEST", 1)),
    ]:
        assert coded(master.try_play("seer", "look", **choices)) == expected
    assert coded(master.try_play("villagers", "look")) == ("BAD_PLAY_SOURCE", 13)
    assert master.get() == before


def test_wrong_votes(master):
    master.create("werewolf", "villager", "villager", "villager", options={})

    def elect(**body):
        return coded(master.call("POST", f"{master.path}/play", {"source": "all", "action": "elect-sheriff"} | body))

    assert elect() == ("VOTES_REQUIRED", 14)
    assert elect(votes=[{"from": master.ids[0]}]) == ("BAD_VOTE_STRUCTURE", 16)
    assert elect(votes=[{"from": NO_SUCH_ID, "for": NO_SUCH_ID}]) == ("SAME_VOTE_SOURCE_AND_TARGET", 17)
    assert elect(votes=[{"from": NO_SUCH_ID, "for": "e" * 24}]) == ("CANT_VOTE", 18)


def test_banning_or_charming_a_player_twice(master):
    master.create("werewolf", "idiot", "scapegoat", "pied-piper", *["villager"] * 4)
    master.play("werewolves", "eat", 7)
    master.play("pied-piper", "charm", 0, 1)
    master.play("charmed", "meet-each-other")
    master.play("all", "vote", votes={0: 1})
    master.play("werewolves", "eat", 6)
    assert coded(master.try_play("pied-piper", "charm", 1, 2)) == ("ALREADY_CHARMED", 48)
    master.play("pied-piper", "charm", 2, 4)
    master.play("charmed", "meet-each-other")
    master.play("all", "vote", votes={4: 5, 5: 4})
    assert coded(master.try_play("scapegoat", "ban-voting", 1)) == ("CANT_VOTE_ALREADY", 49)
    assert ok(master.try_play("scapegoat", "ban-voting"))["phase"] == "night"


def test_the_white_werewolf_eating_himself(master):
    master.create("white-werewolf", "werewolf", "villager", "villager")
    master.play("werewolves", "eat", 2)
    assert coded(master.try_play("white-werewolf", "eat", 0)) == ("CANT_EAT_HIMSELF", 51)
