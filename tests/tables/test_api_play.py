"""During and after a game: prompts, bots, the clock, handovers, talk, streams and playing again."""

from itertools import islice

import pytest

from tests.support.callers import ok
from tests.support.servers import eventually, http_client, race, running_server
from tests.tables.tables import PLUGINS, Seat, Table, refusal


@pytest.fixture
def table(http):
    return Table(http, "secret-vote", "Ana", "Ben", "Cleo")


def all_vote_for(name, seats):
    for seat in seats:
        ok(seat.play({"for": [name]}))


def test_a_table_plays_again_with_its_tokens_and_keeps_the_score(table):
    ana, ben, cleo = seats = table.start(rounds=1)
    first_prompt = ana.state["prompt"]["id"]
    assert refusal(table.call("POST", "/again")) == (409, "game-not-over")
    all_vote_for("Ben", seats)
    assert ana.state["outcome"] == {"winners": [ben.id], "scores": {ana.id: 0, ben.id: 3, cleo.id: 0}}
    assert (table.screen.state["status"], table.column("wins")) == ("over", [0, 1, 0])

    assert ok(table.call("POST", "/again"))["status"] == ana.state["status"] == "open"
    dan = Seat(table.http, ok(table.join("Dan")))
    table.start(rounds=1)
    assert refusal(ana.play(prompt=first_prompt)) == (409, "old-prompt")
    all_vote_for("Ben", [*seats, dan])
    assert table.column("wins") == [0, 2, 0, 0]


def test_a_prompt_is_answered_once_even_if_the_next_looks_the_same(table):
    ana, ben, cleo = table.start()
    all_vote_for("Ana", [ana, ben])
    asked = cleo.state["prompt"]["id"]
    assert refusal(cleo.play({"for": ["Nobody"]})) == refusal(cleo.play({})) == (400, "bad-picks")
    assert sorted(one.status_code for one in race(5, lambda _: cleo.play({"for": ["Ana"]}, asked))) == [200, *[409] * 4]
    assert (cleo.state["view"]["round"], cleo.state["view"]["myVote"]) == (1, None)


def test_a_secret_move_changes_nothing_that_others_are_sent(table):
    ana, ben, cleo = table.start()
    before = ben.state, table.screen.state, table.state
    ok(ana.play({"for": ["Cleo"]}))
    assert (ben.state, table.screen.state, table.state) == before
    ok(cleo.say("all", "Done?"))
    with ben.following(5) as theirs, ana.following(5) as own:
        assert next(theirs) == (6, {"type": "talk", "channel": "all", "player": cleo.id, "text": "Done?"})
        assert next(own) == (6, {"type": "game", "fact": "You voted for Cleo"})


def test_a_message_is_heard_by_those_who_had_its_channel_then(table):
    ana, ben, cleo = table.seats
    ok(ana.say("all", "<b>Hello</b>"))
    assert refusal(ana.say("partners", "Early")) == (403, "channel-closed")
    table.start(rounds=1)
    with cleo.following(6) as events:
        ok(ana.say("partners", "Vote for me"))
        assert cleo.say("partners", "Me too").content == cleo.say("no such channel", "Me too").content
        ok(ben.say("all", "Hm"))
        assert [(number, event["text"]) for number, event in islice(events, 1)] == [(7, "Hm")]
    all_vote_for("Ana", table.seats)
    public = [("all", "<b>Hello</b>"), ("all", "Hm")]
    assert (cleo.heard, table.screen.heard) == (public, public)
    assert [message["text"] for message in ok(table.call("GET", "/talk"))] == ["<b>Hello</b>", "Hm"]
    assert ben.heard == [public[0], ("partners", "Vote for me"), public[1]]
    ok(table.call("POST", "/again"))
    assert ben.heard == []


@pytest.mark.parametrize("text", ["", " \n", "x" * 501])
def test_a_message_has_1_to_500_characters(table, text):
    assert refusal(table.seats[0].say("all", text)) == (400, "bad-request")


def test_a_stream_goes_through_every_game_and_resumes_anywhere(tmp_path):
    def play_a_game():
        for seat in table.start(rounds=1):
            ok(seat.say("all", "Mine next"))
            ok(seat.play())

    def until(text, events):
        return list(iter(lambda: (one := next(events))[1].get("text") != text and one, False))

    with running_server(tmp_path, game=PLUGINS) as server, http_client(server.url) as http:
        table = Table(http, "secret-vote", "Ana", "Ben", "Cleo")
        ana = table.seats[0]
        with ana.following() as events:
            play_a_game()
            ok(table.call("POST", "/again"))
            play_a_game()
            ok(ana.say("all", "Good night"))
            live = until("Good night", events)
    game = ["table", "game", "talk", "game", "game", "talk", "talk", "game", "game"]
    assert [event["type"] for _, event in live] == ["table"] * 3 + game + ["table"] + game
    assert [number for number, _ in live] == [*range(1, 13), *range(1_000_001, 1_000_011)]

    with running_server(tmp_path, game=PLUGINS) as server, http_client(server.url) as ana.http:
        for seen in (12, 13, 17):
            with ana.following(live[seen - 1][0]) as events:
                assert until("Good night", events) == live[seen:]


def test_bots_and_the_timer_finish_a_game_that_nobody_plays(http):
    table = Table(http, "secret-vote", "Ana")
    for _ in range(2):
        ok(table.call("POST", "/bots"))
    [ana] = table.start(seconds=0.2)
    eventually(lambda: ana.state["status"] == "over")
    assert sum(ana.state["outcome"]["scores"].values()) == 6


def test_the_host_pauses_extends_and_skips(table):
    ana, *_ = table.start()
    before = ana.state
    ok(table.clock("extend"))
    ok(table.clock("pause"))
    assert ana.state["endsAt"] > before["endsAt"] > ana.state["pausedAt"]
    ok(table.clock("resume"))
    assert [table.clock("skip", step=before["stepNumber"]).status_code for _ in "ab"] == [200, 409]
    assert (ana.state["view"]["round"], "pausedAt" in ana.state) == (1, False)
    assert ok(table.call("POST", "/cancel"))["outcome"] == {"winners": []}
    assert refusal(table.clock("skip")) == (409, "game-over")


def test_a_handover_ends_the_old_token_and_its_stream_for_good(table):
    ana, ben, cleo = table.start(rounds=1)
    with ana.following(999) as events:
        new = Seat(table.http, ok(table.call("POST", f"/seats/{ana.id}/handover")))
        assert list(events) == []
    ok(table.call("POST", f"/seats/{ben.id}/handover", {"to": "bot"}))
    all_vote_for("Ana", [new, cleo])
    eventually(lambda: new.state["status"] == "over")
    ok(table.call("POST", "/again"))
    assert [seat.call("GET").status_code for seat in (ana, ben, new)] == [401, 401, 200]
    assert table.column("isBot") == [False, True, False]
