"""The tables of every game that releases from 0.2.0 on stored, a plugged-in game's too."""

import json
import time

import pytest

from tests.releases.checks import _as_far_as, with_fresh_tokens
from tests.releases.test_releases import RELEASES, TWENTY_YEARS_NS, unpacked
from tests.support.callers import ok
from tests.support.servers import http_client, running_server
from tests.tables.tables import PLUGINS, Seat

SETTINGS = {"database": None, "guest_days": 0, "game": PLUGINS[:1]}


@pytest.mark.parametrize("release", [release for release in RELEASES if release != "0.1.0"])
def test_each_seat_sees_what_it_saw_and_the_game_goes_on(release, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + TWENTY_YEARS_NS)
    (tmp_path / "parlour.db").write_bytes(unpacked(release, ".db"))
    with running_server(tmp_path, **SETTINGS) as server, http_client(server.url) as http:
        notes = with_fresh_tokens(server, http, json.loads(unpacked(release, ".json")))
        host = notes["werewolves"]["tokens"]["account"]
        for table in notes["tables"].values():
            seats = [Seat(http, {"token": one["Authorization"].split()[1]}) for one in table["seats"]]
            now = [[seat.state, ok(seat.call("GET", "/talk"))] for seat in seats]
            assert _as_far_as(table["seen"], now) == table["seen"]
            ok(http.post(f"/tables/{table['code']}/clock", json={"change": "resume"}, headers=host))
            for _ in range(3):  # a race begins with a countdown
                if not any(seat.state.get("prompt") for seat in seats):
                    ok(http.post(f"/tables/{table['code']}/clock", json={"change": "skip"}, headers=host))
            ok(next(seat for seat in seats if seat.state.get("prompt")).play())
