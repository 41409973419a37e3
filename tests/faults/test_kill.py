"""A real server is killed. What its clients were told is then checked against what it kept."""

import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.support.callers import new_competition, new_game_master, new_team, ok
from tests.support.servers import ServerProcess, http_client


class Sweeper:
    """Marks one cell after another."""

    def __init__(self, http):
        self.game = "/minesweepers/" + ok(http.post("/minesweepers/", json={"width": 100, "length": 100}))["id"]

    def move(self, http, number, key):
        return http.post(f"{self.game}/minefield/{number // 100}/{number % 100}/mark?field=false", headers=key)

    def stored(self, http):
        game = ok(http.get(self.game))
        return game["mines"] - game["mines_left"]


class Trainer:
    """Ends one round after another."""

    def __init__(self, http):
        self.team, _ = new_team(http, 3)
        self.ground = "/ctc/training/" + ok(http.put("/ctc/training", json={"rounds": 10_000}, headers=self.team))

    def move(self, http, number, key):
        return http.post(f"{self.ground}/turn", headers=self.team | key)

    def stored(self, http):
        return ok(http.get(self.ground, headers=self.team))["round"]


class GameMaster:
    """Runs a village where nobody ever dies: the guard saves the wolf's victim, and every vote is tied twice."""

    def __init__(self, http):
        self.master = new_game_master(http)
        roles = ["werewolf", "guard", "villager", "villager"]
        body = {
            "players": [{"name": f"P{seat}", "role": role} for seat, role in enumerate(roles)],
            "options": {"roles": {"sheriff": {"isEnabled": False}, "guard": {"canProtectTwice": True}}},
        }
        game = ok(http.post("/werewolves/games", json=body, headers=self.master))
        self.game = f"/werewolves/games/{game['_id']}"
        *_, one, other = (player["_id"] for player in game["players"])
        tie = {"source": "all", "action": "vote", "votes": [{"from": one, "for": other}, {"from": other, "for": one}]}
        self.plays = [
            {"source": "guard", "action": "protect", "targets": [{"player": one}]},
            {"source": "werewolves", "action": "eat", "targets": [{"player": one}]},
            tie,
            tie,
        ]

    def move(self, http, number, key):
        return http.post(f"{self.game}/play", json=self.plays[number % 4], headers=self.master | key)

    def stored(self, http):
        plays = len(ok(http.get(f"{self.game}/history", headers=self.master)))
        assert ok(http.get(self.game, headers=self.master))["tick"] == plays + 1
        return plays


def eventually(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def test_a_kill_under_load_loses_no_acknowledged_move_and_a_retry_repeats_none(tmp_path):
    def move(player, http):
        ok(player.move(http, told[player], {"Idempotency-Key": str(told[player])}))
        told[player] += 1

    def keep_moving(player):
        with http_client(server.url) as http, suppress(httpx.TransportError):
            for _ in range(3000):
                move(player, http)

    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        told = {kind(http): 0 for kind in (Sweeper, Trainer, GameMaster) for _ in range(4)}
        for kill in range(1, 4):
            with ThreadPoolExecutor(len(told)) as pool:
                load = [pool.submit(keep_moving, player) for player in told]
                try:
                    eventually(lambda least=15 * kill: min(told.values()) >= least)
                finally:
                    server.stop()
            assert [one.exception() for one in load] == [None] * len(told)
            server.start()
            for player in told:
                assert player.stored(http) - told[player] in (0, 1)  # the last one may have lost only its reply
                move(player, http)
                assert player.stored(http) == told[player]


def test_after_a_kill_the_round_clock_runs_on_unprompted_and_skips_nothing(tmp_path):
    def stored_status():
        with closing(sqlite3.connect(tmp_path / "parlour.db")) as database:
            return database.execute("SELECT status FROM matches").fetchone()[0]

    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        path, (team, _), _ = new_competition(http, 2, rounds=30, roundMillis=100)
        server.stop()
        assert stored_status() == "running"
        server.start()
        eventually(lambda: stored_status() == "over")
        score = ok(http.get(path, headers=team))
    assert score["round"] == score["scoreTeamA"] + score["scoreTeamB"] == 30


def test_an_action_entered_before_a_kill_still_stands(tmp_path):
    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        path, (team, (player,)), _ = new_competition(http, 1, roundMillis=60_000)
        assert ok(http.post(f"{path}/user/{player}/action/CATCH", headers=team))["accepted"]
        server.restart()
        seen = ok(http.post(f"{path}/user/{player}/action/LOOK/target/{player}", headers=team))
    assert (seen["round"], seen["targetState"]["action"]) == (0, "CATCH")


def test_ctrl_c_tells_a_request_that_it_cuts_off_to_try_again(tmp_path):
    with ServerProcess(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port), timeout=60) as slow:
        slow.sendall(b"POST /minesweepers/ HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n")
        assert slow.recv(100).startswith(b"HTTP/1.1 100")
        assert "Traceback" not in server.stop(signal.SIGINT)
        assert slow.recv(100).startswith(b"HTTP/1.1 503")


def test_ctrl_c_answers_open_waits_and_stops_quietly(tmp_path):
    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        path, (team, _), _ = new_competition(http, 1, roundMillis=60_000)
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as waiting:
            request = (
                f"GET {path}/round?after=5 HTTP/1.1\r\nHost: test\r\nAuthorization: {team['Authorization']}\r\n\r\n"
            )
            waiting.sendall(request.encode())
            ok(http.get(path, headers=team))  # by its answer, the wait has been read too
            assert (server.stop(signal.SIGINT), server.process.returncode) == ("", 0)
            assert waiting.recv(100).startswith(b"HTTP/1.1 200")
