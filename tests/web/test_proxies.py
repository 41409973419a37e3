import pytest
from click.testing import CliRunner

from parlour.cli.serve import serve
from tests.support.callers import ok
from tests.support.servers import http_client, running_server
from tests.web.world import World


@pytest.mark.parametrize(("trusted", "scheme"), [((), "http"), (("192.0.2.1",), "http"), (("127.0.0.0/8",), "https")])
def test_only_a_trusted_proxy_is_believed(tmp_path, trusted, scheme):
    with running_server(tmp_path, trusted_proxies=trusted) as server, http_client(server.url) as http:
        forwarded = {"X-Forwarded-Proto": "https", "Host": "games.example.org"}
        table = ok(http.post("/werewolves/tables", headers=World(http).owner | forwarded))
    assert table["joinUrl"].startswith(f"{scheme}://games.example.org/play/")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--trusted-proxies", "10.0.0.1,proxy", "'proxy' does not appear to be an IPv4 or IPv6 network"),
        ("--public-url", "games.example.org", "must look like https://"),
        ("--public-url", "https://example.org/games", "with no path"),
    ],
)
def test_a_setting_that_could_not_work_is_refused(flag, value, cause):
    result = CliRunner().invoke(serve, [flag, value])
    assert (result.exit_code, cause in result.output) == (2, True)
