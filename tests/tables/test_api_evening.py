"""What a group needs from one game to the next, and from one week to the next."""

from itertools import islice

from parlour.core.local import BaseLocalMatch
from parlour.core.table_game import HOST
from parlour.tables.rules import EVENING_MS, KEPT_FOR_MS, OPEN_FOR_MS, TABLES
from parlour.tables.state import Again, Join, Keep, Move, Opening, Record, Remove, Rename, Reseat, Start
from tests.support.callers import ok
from tests.tables.tables import Seat, Table, refusal

DECK = ["werewolf", "villager", "villager", "villager"]
RULES = {"deck": DECK, "roles": {"sheriff": {"isEnabled": False}}, "pace": {"callSeconds": 120, "voteSeconds": 1800}}


def come_late(table, name):
    return table.http.post(f"/tables/{table.code}/seats", json={"name": name, "canWait": True})


def skip_to_the_end(table):
    while table.state["status"] == "playing":
        ok(table.clock("skip"))


def test_a_latecomer_watches_and_is_dealt_into_the_rematch(http):
    table = Table(http, "werewolves", *"ABCD")
    seats = table.start(**RULES, talk={"isEnabled": True})
    assert refusal(table.join("Eve")) == (404, "unknown-table")
    assert refusal(come_late(table, "a")) == (409, "name-taken")
    eve, stranger = (Seat(http, ok(come_late(table, name))) for name in ("Eve", "Stranger"))
    ok(table.call("DELETE", f"/seats/{stranger.id}"))
    assert refusal(table.call("DELETE", f"/seats/{seats[0].id}")) == (409, "table-not-open")
    assert stranger.call("GET").status_code == 401
    assert [one["name"] for one in table.state["latecomers"]] == ["Eve"]

    ok(table.clock("skip"))
    [wolf] = [seat for seat in seats if "prompt" in seat.state]
    ok(wolf.say("pack", "Hush"))
    assert refusal(eve.say("all", "Hello")) == (403, "channel-closed")
    assert (eve.state["view"], eve.heard, "prompt" in eve.state) == (table.screen.state["view"], [], False)
    skip_to_the_end(table)
    ok(wolf.say("all", "The end"))

    def until_talk(seat):
        with seat.following() as events:
            return list(
                iter(lambda: next(events)[1], {"type": "talk", "channel": "all", "player": wolf.id, "text": "The end"})
            )

    assert until_talk(eve) == until_talk(table.screen)
    ok(table.call("POST", "/rematch"))
    assert sorted(eve.state["view"]["deck"]) == sorted([*DECK, "villager"])
    assert (table.column("name")[-1], "latecomers" in table.state) == ("Eve", False)
    assert eve.state["view"]["me"]["role"] in DECK


def test_wins_are_counted_by_side_and_wait_for_someone_who_comes_back(http):
    table = Table(http, "werewolves", *"ABCD")
    [wolf] = [seat for seat in table.start(**RULES) if seat.state["view"]["me"]["role"] == "werewolf"]
    name = next(one["name"] for one in table.state["players"] if one["id"] == wolf.id)
    skip_to_the_end(table)
    standings = table.state["standings"]
    assert standings[0] == {"name": name, "records": [{"side": "werewolves", "played": 1, "won": 1}]}
    assert [one["records"] for one in standings[1:]] == [[{"side": "villagers", "played": 1, "won": 0}]] * 3

    ok(table.call("POST", "/rematch"))
    ok(table.call("POST", "/cancel"))
    ok(table.call("POST", "/again"))
    ok(wolf.call("DELETE"))
    assert table.state["standings"] == standings, "a canceled game doesn't count"
    ok(table.join(name.lower()))
    assert (table.column("wins"), len(table.state["standings"])) == ([0, 0, 0, 1], 4)
    assert ok(table.call("PUT", "/keep", {"isKept": True}))["isKept"]


def test_a_kept_table_stays_open_and_each_evening_has_its_own_score():
    table = BaseLocalMatch(TABLES, Opening("any", 4), seed=1)

    def do(action):
        table.apply(HOST, Move(action, after=0))

    do(Join("Ana"))
    ana = table.state.players[0].id
    assert table.state.closes_at == OPEN_FOR_MS
    do(Keep(is_kept=True))
    assert table.state.closes_at == KEPT_FOR_MS
    for table.now, wins in ((1, 1), (EVENING_MS, 2), (14 * EVENING_MS, 1)):
        do(Start("game"))
        do(Again((ana,), {ana: "red"}))
        assert table.state.players[0].wins == wins
    assert table.state.players[0].records == {"red": Record(played=3, won=3)}
    assert table.state.closes_at == table.now + KEPT_FOR_MS


def test_a_record_outlasts_a_bot_in_the_seat_and_a_mistyped_name():
    table = BaseLocalMatch(TABLES, Opening("any", 4), seed=1)

    def do(action):
        table.apply(HOST, Move(action, after=0))
        return table.state.players[-1] if table.state.players else None

    ana = do(Join("Ana")).id
    for action in (Start("game"), Reseat(ana, to_bot=True), Again((ana,), {ana: "red"}), Remove(ana)):
        do(action)
    bot = do(Join("Ana", is_bot=True))
    assert bot.records == {}
    do(Remove(bot.id))
    ana = do(Join("Anna")).id
    do(Start("game"))
    do(Again((), {ana: "red"}))
    assert (do(Rename(ana, "Ana")).records, table.state.former) == ({"red": Record(played=2, won=1)}, ())


def test_a_handed_over_token_is_claimed_once_and_the_claim_can_be_repeated(http):
    table = Table(http, "werewolves", *"ABCD")
    old, other, *_ = table.start(**RULES)
    link = Seat(http, ok(table.call("POST", f"/seats/{old.id}/handover")))
    claimed = ok(link.call("POST", "/claim", {"nonce": "first phone 0123456789"}))
    assert Seat(http, claimed).state["me"] == old.id
    assert link.call("GET").status_code == 401
    assert link.call("POST", "/claim", {"nonce": "second phone 0123456789"}).status_code == 401
    assert old.call("POST", "/claim", {"nonce": "first phone 0123456789"}).status_code == 401
    assert ok(link.call("POST", "/claim", {"nonce": "first phone 0123456789"})) == claimed
    assert Seat(http, ok(other.call("POST", "/claim", {"nonce": "x" * 16}))).headers == other.headers


def test_a_seat_has_the_controls_only_if_they_were_handed_over_with_it(http):
    table, elsewhere = Table(http, "werewolves", *"ABCD"), Table(http, "werewolves")
    own, other, *_ = table.start(**RULES)
    moved = Seat(http, ok(table.call("POST", f"/seats/{own.id}/handover", {"withControls": True})))

    def pause(seat, code=table.code):
        return http.post(f"/tables/{code}/clock", json={"change": "pause"}, headers=seat.headers).status_code

    assert moved.state["hasControls"]
    assert [pause(moved), pause(other), pause(table.screen), pause(moved, elsewhere.code)] == [200, 401, 401, 401]
    passed_on = Seat(http, ok(table.call("POST", f"/seats/{own.id}/handover")))
    assert [pause(moved), pause(passed_on)] == [401, 401]


def test_bots_speak_before_the_vote_in_the_tables_language(http):
    table = Table(http, "werewolves", "Ana", language="fr")
    for _ in range(7):
        ok(table.call("POST", "/bots"))
    rules = RULES | {"deck": ["werewolf", *["villager"] * 7]}
    table.start(**rules, talk={"isEnabled": True})
    while table.screen.state["view"]["phase"] == "night":
        ok(table.clock("skip"))
    speakers = {one["_id"] for one in table.screen.state["view"]["players"] if one["isBot"] and one["isAlive"]}
    ok(table.clock("skip"))
    talk = ok(table.call("GET", "/talk"))
    assert {message["player"] for message in talk} == speakers
    assert all(message["text"].startswith("Je ") for message in talk)
    with table.screen.following() as events:
        assert len(list(islice((one for _, one in events if one["type"] == "talk"), len(talk)))) == len(talk)
