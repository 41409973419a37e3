"""The Werewolves tables that 0.1.0 stored, through the routes that all games share."""

import json
import sqlite3
from contextlib import closing, contextmanager

from msgspec import msgpack

from parlour.core import Chance
from tests.releases.checks import with_fresh_tokens
from tests.releases.test_releases import unpacked
from tests.support.callers import ok
from tests.support.servers import http_client, running_server
from tests.tables.tables import Seat, refusal

NOTES = json.loads(unpacked("0.1.0", ".json"))
CODE = NOTES["werewolves"]["table"]["path"].rpartition("/")[2]


@contextmanager
def migrated(data):
    """Yields a function that calls as the host of the table that is playing, and that table's seats."""
    with running_server(data, database=None, guest_days=0) as server, http_client(server.url) as http:
        notes = with_fresh_tokens(server, http, NOTES)["werewolves"]

        def host(method, path="", body=None):
            return ok(http.request(method, f"/tables/{CODE}{path}", json=body, headers=notes["tokens"]["account"]))

        yield host, [Seat(http, {"token": one["Authorization"].split()[1]}) for one in notes["table"]["seats"]]


def test_a_table_in_mid_game_goes_on_and_plays_again(tmp_path):
    (tmp_path / "parlour.db").write_bytes(unpacked("0.1.0", ".db"))
    with migrated(tmp_path) as (host, (ben, cleo, _)), ben.following() as events:
        assert [one["name"] for one in host("GET")["players"]] == ["Ben", "Cléo", "Dan", "Tin"]
        host("POST", "/clock", {"change": "resume"})
        assert ok(cleo.play())["status"] == "playing"
        assert any(event["type"] == "game" for _, event in events)
        host("POST", "/cancel")
        assert host("POST", "/again")["status"] == "open"
        assert any(event.get("isReopened") for _, event in events)
        ok(cleo.say("all", "Once more"))
        assert next(events)[1]["text"] == "Once more"
        host("POST", "/start")
        assert ben.state["status"] == "playing"


def test_seats_that_were_handed_over_stay_so(tmp_path):
    (tmp_path / "parlour.db").write_bytes(unpacked("0.1.0", ".db"))
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as database, database:

        def state_of(match_id):
            return msgpack.decode(database.execute("SELECT state FROM matches WHERE id = ?", [match_id]).fetchone()[0])

        # As 0.1.0 noted a handover of the first seat to a phone, and of the second to a bot: in the game alone.
        game = state_of(game_id := state_of(CODE)["game_id"])
        game["table"]["seating"] |= {"handovers": [0, 1], "bots": [1, 3]}
        database.execute("UPDATE matches SET state = ? WHERE id = ?", [msgpack.encode(game), game_id])
        # The new phone's token came from the game's seed.
        chance = Chance(database.execute("SELECT seed FROM matches WHERE id = ?", [game_id]).fetchone()[0])
        first = state_of(CODE)["guests"][0]["id"]
        tokens = [f"{game_id}_{first}_{chance.token('pass', first, count, digits=32)}" for count in (0, 1)]
    with migrated(tmp_path) as (host, (ben, cleo, dan)):
        assert [refusal(seat.call("GET")) for seat in (ben, cleo)] == [(401, "unauthorized")] * 2
        assert [one["isBot"] for one in dan.state["players"]] == [False, True, False, True]
        old_phone, new_phone = (Seat(dan.http, {"token": token}) for token in tokens)
        assert (refusal(old_phone.call("GET")), new_phone.state["me"]) == ((401, "unauthorized"), first)
        host("POST", "/cancel")
        host("POST", "/again")
        ok(new_phone.say("all", "Still here"))
        link = host("POST", f"/seats/{first}/handover")
        assert (refusal(new_phone.call("GET")), Seat(dan.http, link).state["me"]) == ((401, "unauthorized"), first)
