"""What an operator can put in --database."""

import socket
import time

import pytest

from parlour.settings import CannotStart
from parlour.storage import Database, StorageUnavailable
from parlour.storage.postgres import postgres_url, without_secrets
from tests.support.postgres import pgbouncer, shared_postgres
from tests.support.servers import http_client, running_server

SESSION = ("lock_timeout", "idle_in_transaction_session_timeout", "synchronous_commit", "application_name")
USUAL = ["100ms", "1500ms", "on", "parlour"]


def session_of(url):
    with Database.open(url) as database, database.transaction() as connection:
        return [connection.exec_driver_sql(f"SHOW {name}").scalar() for name in SESSION]


def two_nodes_share_a_game(folder, url):
    with (
        running_server(folder / "1", database=url) as one,
        running_server(folder / "2", database=url) as two,
        http_client(one.url) as first,
        http_client(two.url) as second,
    ):
        game = f"/minesweepers/{first.post('/minesweepers/').json()['id']}"
        assert second.get(game).json()["status"] == "new"
        first.post(f"{game}/pause")
        return second.get(game).json()["status"] == "paused"


@pytest.mark.parametrize(
    ("hosts", "shown"),
    [
        ("a:1,b:2", "host=a,b&port=1,2"),
        ("a,b:2", "host=a,b&port=5432,2"),
        ("[::1]:1,b", "host=%3A%3A1,b&port=1,5432"),
    ],
)
def test_several_hosts_are_read_and_shown_without_the_password(hosts, shown):
    url = postgres_url(f"postgresql://ana:se,cret@{hosts}/games?sslmode=require")
    assert without_secrets(url) == f"postgresql://ana@/games?{shown}"
    assert (url.password, url.query["sslmode"]) == ("se,cret", "require")
    assert url.query["target_session_attrs"] == "read-write"


def test_a_password_is_not_taken_for_hosts():
    url = postgres_url("postgresql://ana:1,b/c@db/games")
    assert (url.password, url.host) == ("1,b/c", "db")


@pytest.mark.parametrize("place", ["a:x,b/games", "a,/games", "/games?host=a,b&port=1,2,3"])
def test_hosts_that_make_no_sense(place):
    with pytest.raises(CannotStart, match="--database"), Database.open(f"postgresql://ana@{place}"):
        pass


def test_a_host_that_is_down_is_passed_over(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = shared_postgres().migrated_database().replace("@", f"@127.0.0.1:{deaf.getsockname()[1]},")
        assert two_nodes_share_a_game(tmp_path, url)


@pytest.mark.parametrize(
    ("query", "variable", "seconds"), [("", None, "3"), ("?connect_timeout=20", None, "20"), ("", "9", None)]
)
def test_the_operators_connect_timeout_is_kept(monkeypatch, query, variable, seconds):
    if variable:
        monkeypatch.setenv("PGCONNECT_TIMEOUT", variable)
    with Database.open(shared_postgres().new_database() + query) as database, database.transaction() as connection:
        used = connection.connection.driver_connection.info.get_parameters()
    assert used.get("connect_timeout") == (seconds or variable)


def test_the_operators_session_settings_are_kept():
    url = shared_postgres().new_database()
    assert session_of(url) == USUAL
    own = "?application_name=games&options=-c%20synchronous_commit%3Dremote_apply"
    assert session_of(url + own) == ["100ms", "1500ms", "remote_apply", "games"]


def test_a_stalled_node_is_evicted_under_the_operators_name():
    own = "?application_name=games&options=-c%20idle_in_transaction_session_timeout%3D0"
    with Database.open(shared_postgres().new_database() + own) as database:

        def stall():
            with database.transaction() as connection:
                connection.exec_driver_sql("SELECT pg_current_xact_id()")
                time.sleep(1.6)
                database.evict_stalled()
                connection.exec_driver_sql("SELECT pg_sleep(5)")

        with pytest.raises(StorageUnavailable):
            stall()


def test_pgbouncer_in_session_mode(tmp_path):
    postgres = shared_postgres()
    with pgbouncer(postgres) as port:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        assert session_of(url) == USUAL
        assert two_nodes_share_a_game(tmp_path, url)
