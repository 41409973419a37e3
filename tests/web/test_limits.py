"""What grows at a caller's wish has an end, and long lists are whole."""

from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from parlour.core import Chance, Refusal
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, Mark, Pause, Shovel
from parlour.games.minesweeper.rules.daily import DAILY_BOARD
from parlour.games.minesweeper.rules.game import MOST_CLICKS, MOST_PAUSES
from parlour.games.minesweeper.rules.state import Break
from parlour.referee import referee
from parlour.web.http import rate_limits
from tests.games.werewolves.client import Master, new_account, players
from tests.support.callers import CTC_ADMIN, ok
from tests.support.servers import eventually, http_client, race, running_server
from tests.web.world import ROLES, World


@pytest.mark.parametrize("are_on", [True, False])
def test_streams_from_one_address_are_limited_unless_rate_limits_are_off(tmp_path, monkeypatch, are_on):
    monkeypatch.setattr(rate_limits, "MOST_STREAMS", 2)
    with running_server(tmp_path, rate_limits=are_on) as server, http_client(server.url) as http:
        path = f"/minesweepers/watch/{World(http).watch_id}/events"
        with ExitStack() as stack:
            streams = [stack.enter_context(http.stream("GET", path)) for _ in range(3)]
            assert [stream.status_code for stream in streams] == [200, 200, 429 if are_on else 200]
            assert f"parlour_streams {2 if are_on else 3}.0" in http.get("/metrics", headers=CTC_ADMIN).text
            if are_on:
                assert b"at most 2 at once" in streams[2].read()
        eventually(lambda: server.application.services.limiter.streams.total() == 0)


def test_one_token_can_wait_only_so_many_times_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(rate_limits, "MOST_WAITS", 1)
    with running_server(tmp_path, rate_limits=True) as server, http_client(server.url) as http:
        world = World(http)
        ground = f"/ctc/training/{world.training}"

        def wait(_number):
            answer = http.get(f"{ground}/round?after=1", headers=world.team)
            if answer.status_code == 429:
                world.call("admin", "GET", f"{ground}/round")
                world.call("team", "POST", f"{ground}/turn")
            return answer.status_code

        assert sorted(race(2, wait)) == [200, 429]
        world.call("team", "GET", f"{ground}/round")


def test_a_guest_must_sign_up_to_have_more_games_and_tables(http, monkeypatch):
    monkeypatch.setattr("parlour.accounts.limits.MOST_FOR_A_GUEST", 1)
    guest = Master(http, World(http).owner)
    guest.create(*ROLES)
    ok(guest.cancel())
    ok(guest.call("POST", "/tables"))
    for path in ("/games", "/tables"):
        assert "sign up to have more" in guest.call("POST", path, {"players": players(*ROLES)}).json()["data"]
    ok(guest.call("POST", "/guests/sign-up", new_account()))
    for path in ("/games", "/tables"):
        ok(guest.call("POST", path, {"players": players(*ROLES)}))


def test_seats_cannot_be_handed_over_for_ever(http, monkeypatch):
    monkeypatch.setattr("parlour.games.werewolves.rules.table.hosting.MOST_HANDOVERS", 1)
    master = Master(http, World(http).owner)
    master.create(*ROLES)
    handover = f"{master.path}/seats/{master.ids[0]}/handover"
    ok(master.call("POST", handover))
    assert "at most 1 times" in master.call("POST", handover).json()["data"]


def test_a_game_that_has_used_up_its_changes_can_only_be_canceled(http, monkeypatch):
    monkeypatch.setattr("parlour.tables.rules.MOST_CHANGES", 2)
    master = Master(http, World(http).owner)
    master.create(*ROLES)
    ok(master.call("DELETE", f"{master.path}/players/{master.ids[4]}"))
    assert "at most 2 changes" in master.call("POST", f"{master.path}/undo").json()["data"]
    assert "at most 2 changes" in master.call("PATCH", f"{master.path}/reset").json()["data"]
    ok(master.cancel())


def test_a_minesweeper_that_has_used_up_its_pauses_and_clicks_can_still_be_finished():
    chance = Chance(bytes(32))
    fresh = MINESWEEPER.setup(replace(DAILY_BOARD, no_guess=False), 0, chance).state
    worn = replace(fresh, pauses=(Break(0, 0),) * MOST_PAUSES, clicks=MOST_CLICKS)
    for move, cause in ((Pause(), "at most 1,000 times"), (Mark(0, 0), "only shovels")):
        with pytest.raises(Refusal, match=cause):
            MINESWEEPER.apply(worn, PLAYER, move, 1, chance)
    assert MINESWEEPER.apply(worn, PLAYER, Shovel(0, 0), 1, chance).events


def test_a_list_of_many_batches_is_the_same_as_in_one(http, monkeypatch):
    for number in range(8):
        world = World(http)
        assert world.open_competition
        assert world.started_table if 2 <= number < 6 else world.game  # whole batches of secret games are left out
    paths = ("/werewolves/games", "/werewolves/users", "/ctc/competition")
    whole = {path: world.call("admin", "GET", path) for path in paths}
    for size in (2, 3):
        monkeypatch.setattr(referee, "_BATCH", size)
        for path in paths:
            answer = http.get(path, headers=world.headers("admin", path))
            assert (answer.headers["transfer-encoding"], answer.json()) == ("chunked", whole[path])
