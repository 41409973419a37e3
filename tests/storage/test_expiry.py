import time

import pytest

from parlour.referee import current_time, expiry
from parlour.referee.expiry import DAY_MS, Expiry
from tests.support.callers import WEREWOLVES_ADMIN, bearer, new_game_master, new_team, ok
from tests.support.postgres import shared_postgres
from tests.support.servers import eventually, http_client, running_server

ROLES = ["werewolf", "seer", "villager", "villager"]
DEAL = {"players": [{"name": f"P{seat}", "role": role} for seat, role in enumerate(ROLES)]}


class Calendar:
    """Moves the server's clock on, and waits for a whole sweep at the new time."""

    def __init__(self, monkeypatch):
        self.days, self.swept_at = 0, 0
        real_time, real_sweep = time.time_ns, Expiry.sweep

        async def sweep(sweeper, now):
            await real_sweep(sweeper, now)
            self.swept_at = now

        monkeypatch.setattr(time, "time_ns", lambda: real_time() + int(self.days * DAY_MS * 10**6))
        monkeypatch.setattr(Expiry, "sweep", sweep)
        for name, value in (("_FIRST_SWEEP_SECONDS", 0), ("_SWEEP_EVERY_SECONDS", 0.05), ("_FOUND_AT_ONCE", 12)):
            monkeypatch.setattr(expiry, name, value)

    def go_to(self, days):
        self.days = days
        now = current_time()
        eventually(lambda: self.swept_at > now)


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, calendar, tmp_path):
    url = shared_postgres().migrated_database() if request.param == "postgres" else None
    with running_server(tmp_path, database=url) as server, http_client(server.url) as http:
        yield http


def sweeper(http):
    return "/minesweepers/" + ok(http.post("/minesweepers/"))["id"]


def village(http, master):
    return "/werewolves/games/" + ok(http.post("/werewolves/games", json=DEAL, headers=master))["_id"]


def test_guests_lose_what_they_abandon_and_nobody_else_does(site, calendar):
    def is_there(path, headers=None):
        return site.get(path, headers=headers).is_success

    def users():
        return len(ok(site.get("/werewolves/users", headers=WEREWOLVES_ADMIN)))

    guest, host, convert, idler = (bearer(site.post("/werewolves/guests")) for _ in range(4))
    master, (team, _) = new_game_master(site), new_team(site, 1)
    abandoned, resumed = [sweeper(site) for _ in range(25)], sweeper(site)
    guests_game = village(site, guest)
    kept = [
        (village(site, master), master),
        (village(site, convert), convert),
        ("/ctc/training/" + ok(site.put("/ctc/training", headers=team)), team),
    ]
    ok(site.post("/werewolves/guests/sign-up", json={"email": "a@example.org", "password": "at last"}, headers=convert))
    table = "/werewolves/tables/" + ok(site.post("/werewolves/tables", headers=host))["code"]
    seats = [bearer(site.post(f"{table}/seats", json={"name": name})) for name in "ABCD"]
    ok(site.post(f"{table}/start", json={"roles": ROLES, "hasGameMaster": True}, headers=host))

    calendar.go_to(29.9)
    assert (is_there(abandoned[0]), is_there(guests_game, guest), users()) == (True, True, 5)
    ok(site.post(f"{resumed}/minefield/0/0/mark"))
    ok(site.post("/werewolves/seat/play", json={"action": "elect-sheriff", "targets": []}, headers=seats[0]))

    calendar.go_to(30.1)
    assert {site.get(game).status_code for game in abandoned} == {404}
    assert site.get(guests_game, headers=WEREWOLVES_ADMIN).status_code == 404
    assert (is_there("/werewolves/games", idler), is_there("/werewolves/games", guest), users()) == (False, True, 4)
    assert (is_there(resumed), is_there(table, host), is_there("/werewolves/seat", seats[1])) == (True, True, True)

    calendar.go_to(3650)
    assert (is_there(resumed), is_there("/werewolves/seat", seats[1]), users()) == (False, False, 2)
    assert all(is_there(*one) for one in kept)


def test_a_daily_game_is_kept_for_an_account_alone(calendar, tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        players = [
            new_game_master(http),
            *(bearer(http.post(f"/{api}/guests")) for api in ("werewolves", "minesweepers")),
        ]
        games = [ok(http.post("/minesweepers/daily", headers=player))["id"] for player in players]
        calendar.go_to(31)
        assert [http.get(f"/minesweepers/{game}").status_code for game in games] == [200, 404, 404]


def test_an_answer_is_kept_for_a_day_and_with_no_days_set_a_game_for_ever(calendar, tmp_path):
    def pause():
        return http.post(f"{game}/pause", headers={"Idempotency-Key": "once"}).status_code

    with running_server(tmp_path, guest_days=0) as server, http_client(server.url) as http:
        game = sweeper(http)
        assert pause() == 200
        calendar.go_to(0.99)
        assert pause() == 200
        calendar.go_to(3650)
        assert pause() == 409
