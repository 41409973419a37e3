"""Werewolves through the shared routes, and its released routes on the same table."""

from tests.support.callers import ok
from tests.tables.tables import Seat, Table, refusal

DECK = ["werewolf", "werewolf", "cupid", "two-sisters", "two-sisters", "villager", "villager"]
RULES = {"roles": {"sheriff": {"isEnabled": False}}, "pace": {"callSeconds": 120, "voteSeconds": 1800}}


def dealt(http, **options):
    table = Table(http, "werewolves", *"ABCDEFG")
    seats = table.start(deck=DECK, **RULES | options)
    return table, sorted(seats, key=lambda seat: DECK.index(seat.state["view"]["me"]["role"]))


def name_of(seat):
    return next(player["name"] for player in seat.state["players"] if player["id"] == seat.id)


def skip_to(table, source):
    while table.screen.state["view"].get("step", {}).get("source") != source:
        ok(table.clock("skip"))


def may_say(seats):
    return [sorted(one["name"] for one in seat.state["channels"] if one["canSay"]) for seat in seats]


def test_a_game_with_the_default_deck_is_played_by_prompts_alone_and_again(http):
    table = Table(http, "werewolves", *"ABCDEF")
    for games in (1, 2):
        seats = table.start(pace=RULES["pace"])
        while table.state["status"] == "playing":
            for seat in seats:
                if "prompt" in seat.state:
                    ok(seat.play())
            table.clock("skip")
        assert ok(http.get("/werewolves/seat", headers=seats[0].headers))["status"] == "done"
        assert max(table.column("wins")) in range(1, games + 1)
        ok(table.call("POST", "/again"))
        assert ok(http.get("/werewolves/seat", headers=seats[0].headers))["status"] == "open"


def test_each_group_talks_while_it_is_called(http):
    table, seats = dealt(http, talk={"isEnabled": True})
    wolf, other_wolf, cupid, sister, _, lover, _ = seats
    skip_to(table, "cupid")
    ok(cupid.play({"targets": [name_of(cupid), name_of(lover)]}))
    skip_to(table, "lovers")
    assert may_say(seats) == [[], [], ["lovers"], [], [], ["lovers"], []]
    skip_to(table, "two-sisters")
    assert may_say(seats) == [[], [], [], ["siblings"], ["siblings"], [], []]
    skip_to(table, "werewolves")
    ok(wolf.say("pack", "Her?"))
    assert refusal(sister.say("pack", "No")) == refusal(wolf.say("all", "Hello")) == (403, "channel-closed")
    ok(wolf.play({"targets": [name_of(sister)]}))
    skip_to(table, "all")
    assert may_say(seats) == [["all"]] * 3 + [["dead"]] + [["all"]] * 3
    ok(sister.say("dead", "Why me"))
    ok(cupid.say("all", "Morning"))
    day = [("all", "Morning")]
    assert (other_wolf.heard, sister.heard) == ([("pack", "Her?"), *day], [("dead", "Why me"), *day])
    assert lover.heard == table.screen.heard == day


def test_talk_is_closed_during_a_game_unless_it_is_on(http):
    table, seats = dealt(http)
    skip_to(table, "all")
    assert [seat.state["channels"] for seat in seats] == [[]] * 7


def test_a_game_master_hears_every_channel_and_leads_one_game(http):
    table, (_, _, cupid, sister, *_) = dealt(http, hasGameMaster=True, talk={"isEnabled": True})
    game = "/werewolves/games/" + ok(http.get(f"/werewolves/tables/{table.code}", headers=table.headers))["gameId"]
    ok(cupid.play())
    ok(http.post(f"{game}/play", json={"source": "lovers", "action": "meet-each-other"}, headers=table.headers))
    ok(sister.say("siblings", "Hello"))
    assert [message["text"] for message in ok(table.call("GET", "/talk"))] == ["Hello"]

    second = Table(http, "werewolves")
    second.headers = table.headers
    second.code = ok(http.post("/tables", json={"game": "werewolves"}, headers=table.headers))["code"]
    for _ in range(4):
        ok(second.call("POST", "/bots"))
    assert refusal(second.call("POST", "/start", {"options": {"hasGameMaster": True}})) == (409, "another-game-playing")

    new = Seat(http, ok(http.post(f"{game}/seats/{cupid.id}/handover", headers=table.headers)))
    assert (new.state["me"], cupid.call("GET").status_code) == (cupid.id, 401)


def test_a_prompts_id_does_not_count_hidden_plays(http):
    ids = set()
    for has_master in (False, True):
        table, (wolf, *_) = dealt(http, hasGameMaster=has_master)
        while wolf.state.get("prompt", {}).get("kind") != "eat":
            for seat in table.seats:
                if seat.state.get("prompt", {"kind": "eat"})["kind"] != "eat":
                    ok(seat.play())
            if not has_master:
                ok(table.clock("skip"))
        ids.add(wolf.state["prompt"]["id"])
    assert ids == {"1.1-night-0-werewolves-eat"}


def test_a_bite_that_arrives_a_night_late_is_refused(http):
    table, (wolf, *_) = dealt(http)
    skip_to(table, "werewolves")
    seen = wolf.state["view"]
    skip_to(table, "all")
    skip_to(table, "werewolves")
    now = wolf.state["view"]

    def bite(**when):
        body = {"action": "eat", "targets": [{"player": now["prompt"]["targets"][0]}], **when}
        return http.post("/werewolves/seat/play", json=body, headers=wolf.headers)

    assert bite(turn=seen["turn"]).json()["type"] == bite(step=seen["stepNumber"]).json()["type"] == "BAD_PLAY_SOURCE"
    assert "prompt" in wolf.state
    ok(bite(turn=now["turn"], step=now["stepNumber"]))
    assert "prompt" not in wolf.state


def test_a_table_that_debates_can_talk_during_the_election_at_nightfall(http):
    for has_debate in (False, True):
        table, seats = dealt(http, roles={}, talk={"isEnabled": True}, phones={"hasDebate": has_debate})
        assert seats[0].state["prompt"]["kind"] == "elect-sheriff"
        assert may_say(seats) == [["all"] if has_debate else []] * 7
        ok(table.clock("skip"))
        assert may_say(seats) == [[]] * 7
