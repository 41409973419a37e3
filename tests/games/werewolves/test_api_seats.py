"""Phones and the table screen, with a game master and without one."""

import json
from contextlib import contextmanager

import pytest

from tests.games.werewolves.client import NO_SHERIFF, Master, error_of, players
from tests.support.callers import WEREWOLVES_ADMIN, ok
from tests.support.servers import http_client, race, running_server

VILLAGE = ("werewolf", "werewolf", "seer", "villager", "villager", "villager")
UNHURRIED = {"callSeconds": 120, "voteSeconds": 1800}


class Phone:
    def __init__(self, http, given, place="seat"):
        self.http, self.id, self.path = http, given.get("player"), f"/werewolves/{place}"
        self.headers = {"Authorization": f"Bearer {given['token']}"}

    def look(self):
        return self.http.get(self.path, headers=self.headers)

    @property
    def view(self):
        return ok(self.look())

    def play(self, action, *phones, **more):
        body = {"action": action, "targets": [{"player": phone.id} for phone in phones]} | more
        return self.http.post(f"{self.path}/play", json=body, headers=self.headers)

    @contextmanager
    def following(self, last_event_id=None):
        """Yields the stream's (id, notice) pairs."""
        headers = self.headers | ({"Last-Event-ID": last_event_id} if last_event_id else {})
        with self.http.stream("GET", f"{self.path}/events", headers=headers) as stream:
            lines = stream.iter_lines()
            assert next(lines) == ": open"
            yield ((line[4:], json.loads(next(lines)[6:])) for line in lines if line.startswith("id: "))


def ok_text(answer):
    return answer.raise_for_status().text


def phones_of(master):
    return [Phone(master.http, seat) for seat in master.get("/seats")]


class Host(Master):
    def open(self, *names):
        self.table = ok(self.call("POST", "/tables"))
        self.path = f"/tables/{self.table['code']}"
        return [Phone(self.http, ok(self.join(name))) for name in names]

    def join(self, name):
        return self.http.post(f"/werewolves{self.path}/seats", json={"name": name})

    def begin(self, *roles, **more):
        return self.call(
            "POST", f"{self.path}/start", {"roles": roles, "options": NO_SHERIFF, "pace": UNHURRIED} | more
        )

    def clock(self, change):
        return ok(self.call("POST", f"{self.path}/clock", {"change": change}))


@pytest.fixture
def host(http):
    return Host(http)


def test_players_act_from_their_phones_and_the_game_master_for_anyone(master):
    master.create(*VILLAGE)
    wolf, other_wolf, seer, ana, *_ = phones = phones_of(master)
    assert wolf.view["me"] == {"_id": wolf.id, "role": "werewolf", "side": "werewolves", "pack": master.ids[:2]}
    assert error_of(ana.play("look", wolf, source="seer")) == "BAD_PLAY_SOURCE"
    assert error_of(seer.play("look", seer)) == "CANT_LOOK_AT_HERSELF"
    vision = ok(seer.play("look", wolf))["me"]["learned"][-1]
    assert vision == {"type": "vision", "turn": 1, "player": wolf.id, "role": "werewolf", "side": "werewolves"}

    ok(wolf.play("eat", ana))
    assert other_wolf.view["prompt"]["choices"] == [{"from": wolf.id, "for": ana.id}]
    assert ana.view["prompt"]["action"] == "suspect"
    master.play("werewolves", "eat", 3)
    assert seer.view["news"][-2] == {"type": "died", "player": ana.id, "role": "villager"}

    ok(wolf.play("vote"))
    for phone in phones[1:3] + phones[4:]:
        ok(phone.play("vote", votes=[{"from": phone.id, "for": wolf.id}]))
    assert len(master.get()["history"][0]["play"]["votes"]) == 4
    assert not master.get()["players"][0]["isAlive"]


def test_a_stream_numbers_its_own_events_and_resumes_after_a_restart(tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        master = Master(http)
        master.create(*VILLAGE)
        seat = master.get("/seats")[4]
        with Phone(http, seat).following() as events:
            assert next(events) == ("1", {"type": "night", "turn": 1})
            master.play("seer", "look", 0)
            ok(master.call("POST", f"{master.path}/undo"))
            master.play("seer", "look", 5)
            master.play("werewolves", "eat", 3)
            assert next(events) == ("2", {"type": "dawn", "turn": 1, "isQuiet": False})
    with (
        running_server(tmp_path) as server,
        http_client(server.url) as http,
        Phone(http, seat).following("2") as events,
    ):
        assert [next(events) for _ in range(2)] == [
            ("3", {"type": "died", "player": master.ids[3], "role": "villager"}),
            ("4", {"type": "rumour", "role": "villager", "side": "villagers"}),
        ]


def test_a_handover_is_announced_and_ends_the_old_token_and_its_stream(master):
    master.create(*VILLAGE)
    old, screen = phones_of(master)[2], Phone(master.http, master.get("/screen"), "screen")
    master.play("seer", "look", 0)
    with old.following("999") as events:
        new = Phone(master.http, ok(master.call("POST", f"{master.path}/seats/{old.id}/handover")))
        assert list(events) == []
    assert screen.view["news"][-1] == {"type": "handed-over", "player": old.id, "toBot": False}
    ok(master.call("POST", f"{master.path}/undo"))
    assert (error_of(old.look()), error_of(old.play("look", new))) == ("UNAUTHORIZED", "UNAUTHORIZED")
    assert (new.view["prompt"]["action"], new.headers) == ("look", phones_of(master)[2].headers)


def test_a_token_opens_its_own_place_only(http, master):
    master.create(*VILLAGE)
    token = master.get("/seats")[3]["token"]
    for forged in (token.replace(master.ids[3], master.ids[0]), master.get("/screen")["token"], "null"):
        assert error_of(Phone(http, {"token": forged}).look()) == "UNAUTHORIZED"
    assert error_of(Master(http).call("GET", f"{master.path}/seats")) == "GAME_DOESNT_BELONG_TO_USER"
    assert http.get(f"/werewolves{master.path}", headers={"Authorization": f"Bearer {token}"}).is_client_error


def test_guests_join_by_the_code_until_the_game_starts(http, host):
    ana, ben, cleo, dan = host.open("Ana", "Ben", "Cleo", "Dan")
    typed = " ".join(host.table["code"].lower())
    screen = Phone(http, ok(http.get(f"/werewolves/tables/{typed}/screen")), "screen")
    assert error_of(host.join(" ana ")) == "PLAYERS_NAME_NOT_UNIQUE"
    ok(host.call("DELETE", f"{host.path}/seats/{dan.id}"))
    ok(host.call("POST", f"{host.path}/bots", {"name": "Tin"}))
    ok(host.call("PUT", f"{host.path}/order", {"players": [cleo.id, ana.id]}))
    assert [player["name"] for player in screen.view["players"]] == ["Cleo", "Ana", "Ben", "Tin"]
    assert error_of(host.begin(*VILLAGE)) == "BAD_REQUEST"
    assert error_of(host.begin(*["villager"] * 4)) == "NO_WEREWOLF_IN_GAME_COMPOSITION"
    assert (ben.view["status"], error_of(dan.look())) == ("open", "UNAUTHORIZED")

    with ben.following() as events:
        ok(host.begin(*VILLAGE[1:5]))
        assert {notice["type"] for _, notice in events} <= {"table-changed"}
    assert (ben.view["me"]["_id"], screen.view["status"]) == (ben.id, "playing")
    assert error_of(host.join("Late")) == "NOT_FOUND"


def test_a_table_takes_forty_however_they_race(host):
    host.open()
    assert sorted(answer.status_code for answer in race(44, lambda n: host.join(f"P{n}"))) == [200] * 40 + [400] * 4


def test_guessing_codes_is_limited_and_joining_is_not(tmp_path):
    with running_server(tmp_path, rate_limits=True) as server, http_client(server.url) as http:
        host = Host(http)
        host.open(*map(str, range(39)))
        assert [http.get("/werewolves/tables/AAAAA/screen").status_code for _ in range(201)] == [404] * 200 + [429]
        assert error_of(host.join("Last")) == "TOO_MANY_REQUESTS"


def test_without_a_game_master_no_route_shows_the_game_until_it_ends(http, host):
    host.open(*"abcdef")
    game_id = ok(host.begin(*VILLAGE))["gameId"]
    admin = Master(http, WEREWOLVES_ADMIN)
    for route in ("", "/history", "/prompt", "/seats", "/screen", "/events"):
        assert error_of(host.call("GET", f"/games/{game_id}{route}")) == "GAME_DOESNT_BELONG_TO_USER"
    for method, route in (("POST", "/undo"), ("PATCH", "/reset")):
        assert error_of(host.call(method, f"/games/{game_id}{route}")) == "GAME_DOESNT_BELONG_TO_USER"
    assert error_of(admin.call("GET", f"/games/{game_id}")) == "NOT_FOUND"
    assert game_id not in admin.call("GET", "/games").text + host.call("GET", "/games?status=playing").text
    assert game_id not in ok_text(http.get("/play/werewolves/lobby/games", headers=host.headers))
    assert "role" not in json.dumps(ok(host.call("GET", "/tables")))

    for _ in range(200):
        if host.clock("skip")["status"] == "done":
            break
    assert [game["_id"] for game in ok(host.call("GET", "/games"))] == [game_id]
    assert error_of(host.call("POST", f"/games/{game_id}/undo")) == "BAD_REQUEST"


def test_the_host_can_pause_extend_and_cancel_and_nobody_else_can(http, host):
    phone, *_ = host.open(*"abcdef")
    ok(host.begin(*VILLAGE))
    before = phone.view["endsAt"]
    host.clock("extend")
    host.clock("pause")
    assert phone.view["endsAt"] > before > phone.view["pausedAt"]
    host.clock("resume")
    assert "pausedAt" not in phone.view
    assert error_of(Master(http).call("DELETE", host.path)) == "GAME_DOESNT_BELONG_TO_USER"
    assert ok(host.call("DELETE", host.path))["status"] == phone.view["status"] == "canceled"


def test_a_table_with_a_game_master_is_an_ordinary_game(host):
    phones = host.open(*"abcdef")
    game = ok(host.call("GET", f"/games/{ok(host.begin(*VILLAGE, hasGameMaster=True))['gameId']}"))
    assert [phone.view["me"]["role"] for phone in phones] == [player["role"]["current"] for player in game["players"]]
    host.open(*"abcdef")
    assert error_of(host.begin(*VILLAGE, hasGameMaster=True)) == "GAME_MASTER_HAS_ON_GOING_GAMES"
    assert host.get()["status"] == "open"


def test_a_full_table_says_so(http):
    host = {"Authorization": f"Bearer {http.post('/werewolves/guests').json()['token']}"}
    seats = f"/werewolves/tables/{http.post('/werewolves/tables', headers=host).json()['code']}/seats"
    for number in range(40):
        http.post(seats, json={"name": f"Player {number}"}).raise_for_status()
    assert error_of(http.post(seats, json={"name": "Late"})) == "TABLE_IS_FULL"


@pytest.mark.parametrize("twin", ["Zoe\u0301", "Zo\u200bé", "\u200b"])
def test_a_name_that_looks_taken_or_empty_is_refused_at_a_table_and_in_a_game(http, twin):
    master = Master(http)
    seats = f"/tables/{ok(master.call('POST', '/tables'))['code']}/seats"
    ok(master.call("POST", seats, {"name": "Zoé"}))
    seated = [*players("werewolf", "villager"), *({"name": name, "role": "villager"} for name in ("Zoé", twin))]
    answers = master.call("POST", seats, {"name": twin}), master.call("POST", "/games", {"players": seated})
    assert {error_of(one) for one in answers} == {"PLAYERS_NAME_NOT_UNIQUE" if len(twin) > 1 else "BAD_REQUEST"}
