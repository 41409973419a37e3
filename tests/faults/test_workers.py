"""`parlour serve --workers`."""

import os
import signal
import socket

import pytest

from tests.cli.test_serve import refusal
from tests.support.callers import ok
from tests.support.postgres import children_of, shared_postgres
from tests.support.servers import ServerProcess, eventually, http_client


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@pytest.fixture
def server(tmp_path):
    url = shared_postgres().migrated_database().replace("@", ":hush@") + "?password=hush"
    with ServerProcess(tmp_path, PARLOUR_DATABASE=url, PARLOUR_WORKERS="2") as server:
        yield server


def test_dead_workers_are_replaced_and_ctrl_c_ends_them_all(server):
    assert "postgresql://parlour@127.0.0.1" in server.greeting
    assert "hush" not in server.greeting
    with http_client(server.url, headers={"Connection": "close"}) as http:
        game = "/minesweepers/" + ok(http.post("/minesweepers/"))["id"]
        first, second = children_of(server.process.pid, "spawn_main")
        os.kill(first, signal.SIGKILL)
        eventually(lambda: set(children_of(server.process.pid, "spawn_main")) - {first, second})
        os.kill(second, signal.SIGKILL)
        eventually(lambda: second not in children_of(server.process.pid, "spawn_main"))
        ok(http.get(game))
    assert "Traceback" not in server.stop(signal.SIGINT)
    assert (server.process.returncode, is_closed(server.port)) == (0, True)


def test_workers_die_with_their_parent(server):
    server.stop()
    eventually(lambda: is_closed(server.port))


def test_workers_are_refused_on_sqlite(tmp_path):
    assert "SQLite serves one process" in refusal("--workers", 2, "--data", tmp_path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ana:hush@127.0.0.1/games", "must look like"),
        ("postgresql://ana:hush@hush@127.0.0.1/games", "%40"),
        ("postgresql://ana:hush@127.0.0.1:{port}/games?password=hush", "can't open the database postgresql://ana@"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_without_its_password(tmp_path, url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = refusal("--port", 0, "--data", tmp_path, "--database", url.format(port=deaf.getsockname()[1]))
    assert cause in line
    assert "hush" not in line
