"""What holds for every API."""

import re

import msgspec
import pytest

from parlour.app import GAMES
from parlour.storage import StorageUnavailable
from parlour.web.http.rate_limits import per_minute
from tests.support.callers import new_team
from tests.support.servers import http_client, running_server

ORIGIN = {"Origin": "http://a-client.test"}
each_api = pytest.mark.parametrize("api", [game.api for game in GAMES if game.api], ids=lambda api: api.title)


def assert_error(api, answer, status, cause):
    assert answer.status_code == status
    msgspec.json.decode(answer.content, type=api.error_shape)
    assert cause.lower() in answer.text.lower()
    assert answer.headers["access-control-allow-origin"] == "*"


@each_api
def test_an_unknown_route_or_method_gets_the_games_own_error(http, api):
    assert_error(api, http.get(f"{api.prefix}/no/such/%00/route/at/all", headers=ORIGIN), 404, "no such route")
    answer = http.request("TRACE", api.operations[0].path, headers=ORIGIN)
    assert_error(api, answer, 405, "not TRACE")
    assert api.operations[0].method in answer.headers["allow"]


@each_api
@pytest.mark.parametrize("announced", [True, False])
def test_a_body_over_the_limit_is_refused(http, api, announced):
    body = b" " * 1_000_001
    answer = http.post(api.prefix, content=body if announced else iter([body]), headers=ORIGIN)
    assert_error(api, answer, 413, "1,000,000 bytes")


@each_api
def test_a_page_from_any_origin_may_send_credentials_and_keys(http, api):
    asked = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    answer = http.options(f"{api.prefix}/anything", headers=ORIGIN | asked)
    assert answer.status_code == 200
    assert answer.headers["access-control-allow-headers"] == "authorization,idempotency-key"


@each_api
def test_calls_over_the_rate_limit_are_told_when_to_return(tmp_path, monkeypatch, api):
    monkeypatch.setattr(api, "rate_limit", per_minute(2, "calls"))
    with running_server(tmp_path, rate_limits=True) as server, http_client(server.url) as http:
        answers = [
            http.get(f"{api.prefix}/no/route", headers=ORIGIN | {"X-Forwarded-For": f"192.0.2.{number}"})
            for number in range(3)
        ]
    assert [answer.status_code for answer in answers[:2]] == [404, 404]
    assert_error(api, answers[2], 429, "too many calls")
    assert 1 <= int(answers[2].headers["retry-after"]) <= 60


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"width": ', "not JSON"),
        (b'{"preset": "\xff"}', "not JSON"),
        (b'{"preset": "\\ud800"}', "not JSON"),
        (b'{"width": 1e999}', "width"),
        (b'{"width": ' + b"9" * 100_000 + b"}", "width"),
        (b'{"other": ' + b"[" * 400_000 + b"]" * 400_000 + b"}", "nested too deeply"),
    ],
    ids=["cut off", "not UTF-8", "lone surrogate", "huge float", "huge integer", "deep"],
)
def test_a_broken_body_is_refused_with_its_cause(http, body, cause):
    answer = http.post("/minesweepers/", content=body)
    assert answer.status_code == 400
    assert cause in answer.json()["failure"]


@pytest.mark.parametrize(("error", "status"), [(StorageUnavailable("secret"), 503), (KeyError("secret"), 500)])
def test_a_fault_of_the_server_keeps_its_details_to_itself(server, http, monkeypatch, error, status):
    async def fail(*_):
        raise error

    monkeypatch.setattr(server.application.services.referee, "run", fail)
    answer = http.post("/minesweepers/")
    assert (answer.status_code, "retry-after" in answer.headers) == (status, status == 503)
    assert "secret" not in answer.json()["failure"]


def test_the_api_reference_loads_only_from_this_server(http):
    assets = re.findall(r'(?:src|href)="([^"]+)"', http.get("/docs").text)
    assert assets
    assert all(asset.startswith("/static/") and http.get(asset).status_code == 200 for asset in assets)
    assert http.get("/healthz").json() == {"status": "ok"}


def test_guesses_at_the_admin_token_share_one_limit_and_spare_known_teams(tmp_path):
    with running_server(tmp_path, rate_limits=True) as server, http_client(server.url) as http:
        team, _ = new_team(http, 0)
        statuses = [http.get("/ctc/team", headers={"Authorization": "guess"}).status_code for _ in range(201)]
        assert statuses == [401] * 200 + [429]
        assert http.get("/werewolves/users", auth=("admin", "guess")).status_code == 429
        assert http.get("/ctc/team", headers=team).status_code == 200


def test_an_admin_token_may_hold_spaces(tmp_path):
    with running_server(tmp_path, admin_token="my own secret") as server, http_client(server.url) as http:
        assert http.get("/werewolves/users", auth=("admin", "my own secret")).status_code == 200
        for header in ("token my own secret", "my own secret"):
            assert http.get("/ctc/team", headers={"Authorization": header}).status_code == 200
