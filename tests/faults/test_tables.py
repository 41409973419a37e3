"""Liar's Dice, which knows nothing of storage, through a kill and on two nodes."""

from contextlib import ExitStack
from itertools import islice

from tests.support.callers import ok
from tests.support.postgres import shared_postgres
from tests.support.servers import ServerProcess, eventually, http_client, race
from tests.tables.tables import PLUGINS, Seat, Table

GAME = str(PLUGINS[0])


def test_a_kill_loses_no_move_and_stops_neither_timers_nor_bots(tmp_path):
    with ServerProcess(tmp_path, PARLOUR_GAME=GAME) as server, http_client(server.url) as http:
        ana, ben = Table(http, "liars-dice", "Ana", "Ben").start(turnSeconds=600)
        timed, with_bot = Table(http, "liars-dice", "Cléo", "Dan"), Table(http, "liars-dice", "Eve")
        ok(with_bot.call("POST", "/bots"))
        [eve] = with_bot.start(turnSeconds=600)
        ok(ben.say("all", "Good luck"))
        bid = {"prompt": ana.state["prompt"]["id"], "picks": {"call": ["2 × 3"]}}
        acknowledged = ok(ana.call("POST", "/play", bid, **{"Idempotency-Key": "bid"}))
        asked = ben.state["prompt"]
        timed.start(turnSeconds=1)
        ok(eve.play())
        server.restart()

        assert (ana.state["view"], ben.state["prompt"]) == (acknowledged["view"], asked)
        assert ok(ana.call("POST", "/play", bid, **{"Idempotency-Key": "bid"})) == acknowledged
        assert ana.heard == [("all", "Good luck")]
        assert sum(ok(ben.play({"call": ["Liar!"]}))["view"]["diceLeft"].values()) == 9
        step = timed.state["stepNumber"]
        eventually(lambda: timed.state["stepNumber"] > step and "prompt" in eve.state)


def test_seats_on_two_nodes_share_a_game_its_talk_and_who_is_there(tmp_path):
    variables = {"PARLOUR_GAME": GAME, "PARLOUR_DATABASE": shared_postgres().migrated_database()}
    nodes = [ServerProcess(tmp_path / name, **variables) for name in ("one", "other")]
    with ExitStack() as stack:
        race(2, lambda number: stack.enter_context(nodes[number]))
        one, other = (stack.enter_context(http_client(node.url)) for node in nodes)
        eventually(lambda: one.get("/readyz").is_success and other.get("/readyz").is_success)
        table = Table(one, "liars-dice", "Ana")
        ana, ben = table.seats[0], Seat(other, ok(table.join("Ben")))
        table.start(dice=1, turnSeconds=600)

        with ana.following() as to_ana, ben.following():
            eventually(
                lambda: (
                    [[each["isConnected"] for each in seat.state["players"]] for seat in (ana, ben)]
                    == [[True, True]] * 2
                )
            )
            ok(ana.play({"call": ["2 × 6"]}))
            ok(ben.say("all", "I doubt it"))
            assert ok(ben.play({"call": ["Liar!"]}))["status"] == "over"
            ok(ben.say("all", "Good game"))
            assert any(event.get("text") == "I doubt it" for _, event in to_ana)
            (first, move), (second, talk) = islice(to_ana, 2)
            assert (move["type"], talk["text"], second) == ("game", "Good game", first + 1)
            assert ana.state["outcome"] == ben.state["outcome"]

            nodes[1].stop()
            eventually(lambda: table.column("isConnected") == [True, False])
        ben.http = one
        ok(table.call("POST", "/again"))
        assert (ben.state["status"], sum(table.column("wins"))) == ("open", 1)
