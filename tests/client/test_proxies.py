import base64
import os

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.client import Unreachable
from parlour.client._proxy import proxy_for
from parlour.client.capture import TeamClient
from tests.client.mock_server import call, mock_server


@pytest.fixture(autouse=True)
def _no_proxy_of_this_machine(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def add_player(url):
    return call(TeamClient(url, "token", patience=0), lambda team: team.add_player("ana"))


def test_http_goes_through_the_proxy(monkeypatch):
    with mock_server(200) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert add_player("http://games.invalid") == "id"
    [request] = proxy.requests
    assert (request.path, request.headers["Authorization"]) == ("http://games.invalid/ctc/player", "Bearer token")


def test_https_asks_for_a_tunnel_and_a_refusal_hides_the_password(monkeypatch):
    with mock_server(407) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.url.replace("//", "//ana:hunter2@"))
        error = add_player("https://games.invalid")
    [request] = proxy.requests
    assert (request.command, request.path, request.headers["Authorization"]) == ("CONNECT", "games.invalid:443", None)
    assert request.headers["Proxy-Authorization"] == f"Basic {base64.b64encode(b'ana:hunter2').decode()}"
    assert type(error) is Unreachable
    assert str(error).endswith("reached: the proxy answered 407 Proxy Authentication Required")


def test_a_command_goes_through_the_proxy():
    with mock_server(200, body=b"[]") as proxy:
        line = ["ctc", "teams", "list", "--url", "http://games.invalid", "--admin-token", "t"]
        assert CliRunner().invoke(main, line, env={"HTTP_PROXY": proxy.url}).exit_code == 0
    assert [request.path for request in proxy.requests] == ["http://games.invalid/ctc/admin/teams"]


@pytest.mark.parametrize(
    ("url", "proxy"),
    [
        ("http://games.invalid", "http://127.0.0.1:3128"),
        ("https://games.invalid", None),
        ("http://games.school.invalid:8000", None),
        ("http://localhost:8000", None),
        ("http://127.0.0.1:8000", None),
        ("http://[::1]:8000", None),
    ],
)
def test_which_servers_are_called_directly(monkeypatch, url, proxy):
    monkeypatch.setenv("http_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "other.invalid, school.invalid")
    assert proxy_for(url) == proxy


def test_another_kind_of_proxy_is_refused(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "socks5://127.0.0.1:1080")
    with pytest.raises(ValueError, match="HTTPS_PROXY must begin with http"):
        TeamClient("https://games.invalid", "token")
