import socket
import sqlite3
import stat
from contextlib import closing

import ifaddr
import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.cli.serve import serve
from parlour.server import Server
from parlour.settings import Settings
from tests.support.servers import ServerProcess, running_server


def refusal(*arguments):
    """The one line with which the server refuses to start."""
    result = CliRunner().invoke(main, ["serve", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    return line


def test_every_setting_is_a_flag_and_a_variable():
    assert {option.name: option.envvar for option in serve.params} == {
        name: f"PARLOUR_{name.upper()}" for name in Settings.__dataclass_fields__
    }


def test_the_first_start_makes_a_private_admin_token_and_says_where(tmp_path):
    file = tmp_path / "new" / "admin-token"
    with ServerProcess(file.parent, PARLOUR_ADMIN_TOKEN="") as server:
        token = file.read_text().strip()
        assert str(file) in server.greeting
        assert len(token) == 64
        assert token not in server.greeting
        for secret in (file, file.with_name("parlour.db"), file.with_name("parlour.db-wal")):
            assert stat.S_IMODE(secret.stat().st_mode) == 0o600
    with running_server(file.parent, admin_token=None) as server:
        assert server.application.services.credentials.is_admin(token)


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} (Address already in use)" in refusal("--port", port, "--data", tmp_path)


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_a_folder_that_cannot_be_written(tmp_path, folder):
    (tmp_path / "file").touch()
    assert "can't write to the data folder" in refusal("--port", 0, "--data", tmp_path / folder)


def test_a_second_server_on_the_same_file(tmp_path):
    with running_server(tmp_path):
        assert "another Parlour server" in refusal("--port", 0, "--data", tmp_path)


def test_a_database_from_a_newer_release(tmp_path):
    with running_server(tmp_path):
        pass
    with closing(sqlite3.connect(tmp_path / "parlour.db")) as database, database:
        database.execute("INSERT INTO alembic_version VALUES ('core_99')")
    assert "newer release" in refusal("--port", 0, "--data", tmp_path)


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "parlour.db").write_text("a shopping list, and long enough to be read as a header")
    assert "not a database" in refusal("--port", 0, "--data", tmp_path)


def test_an_admin_token_file_in_another_encoding(tmp_path):
    (tmp_path / "admin-token").write_text("secret", encoding="utf-16")
    assert "not UTF-8" in refusal("--port", 0, "--data", tmp_path)


@pytest.mark.parametrize(
    ("interfaces", "advice"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.0.9"}, ["on no local network"]),
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"},
            ["open http://192.168.1.20:", "▄", "try http://172.17.0.1:"],
        ),
    ],
)
def test_lan_shows_the_address_that_a_phone_can_reach(tmp_path, monkeypatch, interfaces, advice):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    bound = []

    def greet_and_stop(server, greet):
        bound.append(server._listener.getsockname()[0])
        greet()

    monkeypatch.setattr(Server, "serve_until_stopped", greet_and_stop)
    printed = CliRunner().invoke(main, ["serve", "--lan", "--port", "0", "--data", str(tmp_path)]).output
    assert bound == ["0.0.0.0"]
    assert [words for words in advice if words not in printed] == []
