"""A real server is killed. What its clients were told is then checked against what it kept."""

import signal
import socket
import sqlite3
from contextlib import closing

from tests.faults.players import Crowd
from tests.support.callers import new_competition, ok
from tests.support.servers import ServerProcess, eventually, http_client


def test_a_kill_under_load_loses_no_acknowledged_move_and_a_retry_repeats_none(tmp_path):
    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        crowd = Crowd(http, 4)
        for _ in range(2):
            with crowd.playing(server.url):
                crowd.wait_for_moves(15)
                server.stop()
            server.start()
            crowd.check(http)


def test_after_a_kill_an_entered_action_stands_and_clocks_run_on_unprompted_and_skip_nothing(tmp_path):
    def count_running():
        with closing(sqlite3.connect(tmp_path / "parlour.db")) as database:
            return database.execute("SELECT count(*) FROM matches WHERE status = 'running'").fetchone()[0]

    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        slow, (catchers, (player,)), _ = new_competition(http, 1, roundMillis=60_000)
        assert ok(http.post(f"{slow}/user/{player}/action/CATCH", headers=catchers))["accepted"]
        fast, (team, _), _ = new_competition(http, 2, rounds=20, roundMillis=100)
        server.stop()
        assert count_running() == 2
        server.start()
        eventually(lambda: count_running() == 1)
        score = ok(http.get(fast, headers=team))
        seen = ok(http.post(f"{slow}/user/{player}/action/LOOK/target/{player}", headers=catchers))
    assert score["round"] == score["scoreTeamA"] + score["scoreTeamB"] == 20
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
