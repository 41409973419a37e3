"""Before a game: the list of games, seats, names and the host's choices."""

import pytest

from tests.support.callers import bearer, ok
from tests.support.servers import eventually, race
from tests.tables.tables import Seat, Table, refusal


def test_the_games_are_listed_with_their_options(http):
    games = {game["name"]: game for game in ok(http.get("/games"))}
    dice = games["liars-dice"]
    assert (dice["title"], dice["minSeats"], dice["maxSeats"]) == ("Liar’s Dice", 2, 6)
    assert dice["options"]["properties"]["dice"]["maximum"] == 5
    assert "myDice" in dice["view"]["properties"]
    assert "talk" in games["werewolves"]["options"]["properties"]


def test_people_join_rename_and_leave_and_the_host_orders_and_removes(http):
    table = Table(http, "liars-dice", "Ana", "Ben", "Cleo", "Dan")
    ana, ben, cleo, dan = table.seats
    ok(ana.call("PATCH", body={"name": "ANA"}))
    ok(ben.call("DELETE"))
    ok(table.call("DELETE", f"/seats/{dan.id}"))
    ok(table.call("POST", "/bots"))
    ok(table.call("POST", "/bots", {"name": "Tin"}))
    ok(table.call("PUT", "/order", {"players": [cleo.id]}))
    assert (table.column("name"), table.column("isBot")) == (["Cleo", "ANA", "Ada", "Tin"], [False, False, True, True])
    assert refusal(ben.call("GET")) == refusal(dan.call("GET")) == (401, "unauthorized")
    assert cleo.state.keys() == {"code", "game", "status", "players", "me", "channels"}

    table.start()
    assert refusal(table.join("Late")) == (404, "unknown-table")
    assert refusal(ana.call("DELETE")) == refusal(ana.call("PATCH", body={"name": "A"})) == (409, "table-not-open")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ana \t\u00a0 B\n", "Ana B"),
        ("Zoe\u0301", "Zoé"),
        ("\u202eZo\u200be\u00ad\u0301\u200d\0", "Zoé"),
        ("👩\u200d👧 ❤\ufe0f", "👩\u200d👧 ❤\ufe0f"),
        ("نامه\u200cای", "نامه\u200cای"),
        ("<b>&", "<b>&"),
    ],
)
def test_a_name_is_tidied(http, typed, name):
    assert Table(http, "liars-dice", typed).column("name") == [name]


@pytest.mark.parametrize("game", ["liars-dice", "werewolves"])
def test_a_name_must_be_seen_and_told_apart(http, game):
    table = Table(http, game, "Zoé", "Ben")
    for twin in ("zoe\u0301", "ZO\u200bÉ ", "Z\u200doé"):
        assert (
            refusal(table.join(twin))
            == refusal(table.seats[1].call("PATCH", body={"name": twin}))
            == (409, "name-taken")
        )
    for blank in ("", " ", "\u200b", "\u3164", "\u200d\ufe0f", "x" * 31):
        assert refusal(table.join(blank)) == (400, "bad-name")


def test_the_released_route_tidies_names_too(http):
    seats = f"/werewolves/tables/{Table(http, 'werewolves', 'Zoé').code}/seats"
    types = [http.post(seats, json={"name": name}).json()["type"] for name in ("Zoe\u0301", "\u200b")]
    assert types == ["PLAYERS_NAME_NOT_UNIQUE", "BAD_REQUEST"]


def test_a_table_fills_however_people_race(http):
    table = Table(http, "liars-dice")
    assert sorted(answer.status_code for answer in race(9, lambda n: table.join(f"P{n}"))) == [200] * 6 + [409] * 3


def test_a_start_that_cannot_be_made_says_why_and_leaves_the_table_open(http):
    table = Table(http, "secret-vote", "Ana", "Ben")
    assert refusal(table.call("POST", "/start")) == (409, "too-few-players")
    ok(table.call("POST", "/bots"))
    for body, code, cause in [
        ({"options": {"rounds": 0}}, "bad-options", "There must be a round."),
        ({"options": {"rounds": "two"}}, "bad-options", "$.rounds"),
        ({"options": {"round": 1}}, "unknown-field", "`options.round`"),
        ({"rounds": 1}, "unknown-field", "`rounds`"),
    ]:
        answer = table.call("POST", "/start", body)
        assert (refusal(answer), cause in answer.json()["detail"]) == ((400, code), True)
    assert table.state["status"] == "open"


def test_an_unknown_game_and_a_strangers_table_are_refused(http):
    stranger, table = bearer(http.post("/guests")), Table(http, "liars-dice", "Ana")
    assert refusal(http.post("/tables", json={"game": "chess"}, headers=stranger)) == (400, "unknown-game")
    assert refusal(http.delete(f"/tables/{table.code}", headers=stranger)) == (404, "unknown-table")
    assert http.post(f"/werewolves/tables/{table.code}/seats", json={"name": "Ben"}).status_code == 404
    assert http.get("/werewolves/seat", headers=table.seats[0].headers).status_code == 401
    assert ok(http.get("/werewolves/tables", headers=table.headers)) == []


def test_a_closed_table_takes_nobody_and_says_so(http):
    table = Table(http, "liars-dice", "Ana", "Ben")
    ana, _ = table.start()
    assert ok(table.call("DELETE"))["status"] == "closed"
    assert (ana.state["status"], ana.state["isClosed"], ana.state["outcome"]) == ("over", True, {"winners": []})
    assert refusal(table.call("POST", "/again")) == (409, "table-not-open")
    assert ok(http.get("/tables", headers=table.headers)) == []


def test_a_seat_is_connected_while_it_has_a_stream(http):
    table = Table(http, "liars-dice", "Ana", "Ben")
    ok(table.call("POST", "/bots"))
    with table.screen.following(with_presence=True) as events:
        assert [next(events)[0] for _ in range(3)] == [1, 2, 3]
        with table.seats[0].following():
            assert (next(events), table.column("isConnected")) == ((None, {"type": "presence"}), [True, False, True])
    eventually(lambda: table.column("isConnected") == [False, False, True])


def test_a_seat_can_be_handed_over_before_a_game(http):
    table = Table(http, "liars-dice", "Ana")
    [old] = table.seats
    new = Seat(http, ok(table.call("POST", f"/seats/{old.id}/handover")))
    assert (new.state["me"], old.call("GET").status_code) == (old.id, 401)


def test_a_muted_seat_hears_but_cannot_talk(http):
    table = Table(http, "liars-dice", "Ana", "Ben")
    ana, ben = table.start()
    ok(table.call("PUT", f"/seats/{ana.id}/mute", {"isMuted": True}))
    assert (refusal(ana.say("all", "Boo")), ana.state["players"][0]["isMuted"]) == ((403, "channel-closed"), True)
    ok(ben.say("all", "Hush"))
    ok(table.call("PUT", f"/seats/{ana.id}/mute", {"isMuted": False}))
    ok(ana.say("all", "Sorry"))
    assert ana.heard == [("all", "Hush"), ("all", "Sorry")]
    assert refusal(table.call("PUT", "/seats/nobody/mute", {"isMuted": True})) == (404, "unknown-player")


def test_a_rematch_has_the_same_seats_and_options(http):
    table = Table(http, "werewolves", "Ana", "Ben", "Cleo", "Dan")
    deck = ["werewolf", "villager", "hunter", "ancient"]
    ana, *_ = table.start(deck=deck, roles={"ancient": {"doesTakeHisRevenge": False}}, pace={"voteSeconds": 7})
    first = ana.state["view"]
    assert refusal(table.call("POST", "/rematch")) == (409, "game-not-over")
    ok(table.call("POST", "/cancel"))
    assert ok(table.call("POST", "/rematch"))["status"] == "playing"
    assert (ana.state["view"]["deck"], ana.state["view"]["options"]) == (deck, first["options"])
