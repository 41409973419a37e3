"""The metrics and the log say what happened, and never to whom."""

import asyncio
import json
import logging

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy.exc import IntegrityError

from parlour.storage.writer import Writer
from parlour.web.ops.logs import JsonLines
from tests.support.callers import CTC_ADMIN, WEREWOLVES_ADMIN, ok
from tests.support.servers import ADMIN_TOKEN, ServerProcess, eventually, http_client, running_server
from tests.web.test_access import RULES, send
from tests.web.world import ACCOUNT, World, bearer


def measured(http, name, **labels):
    families = text_string_to_metric_families(http.get("/metrics", headers=bearer(ADMIN_TOKEN)).text)
    samples = [sample for family in families for sample in family.samples]
    return sum(one.value for one in samples if one.name == name and labels.items() <= one.labels.items())


def test_moves_requests_commits_and_clocks_are_measured(http):
    world = World(http)
    for move in ("pause", "pause", "resume"):
        http.post(f"/minesweepers/{world.board}/{move}")
    assert measured(http, "parlour_moves_total", game="minesweeper") == 3  # the opening, but not the refusal
    assert measured(http, "parlour_request_seconds_count", route="/minesweepers/{id}/pause", status="409") == 1
    assert measured(http, "parlour_commit_turns_sum") >= 4

    world.call("team", "PUT", "/ctc/competition", {"opponent": "random", "roundMillis": 20, "rounds": 2})
    eventually(lambda: measured(http, "parlour_clock_lateness_seconds_count") > 0)


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "parlour")
    caplog.handler.setFormatter(JsonLines())
    return caplog


def test_no_secret_reaches_the_log_or_the_metrics(tmp_path, log, monkeypatch):
    with running_server(tmp_path, access_log=True) as server, http_client(server.url) as http:
        ok(http.post("/werewolves/users", json=ACCOUNT))
        world = World(http)
        rules = [rule for rule in RULES if not rule.route.endswith("/daily")]  # which would start the solver
        requests = [(rule, *world.request(*rule[:2])) for rule in rules]
        callers = [world.owner, world.seat, world.screen, world.team, WEREWOLVES_ADMIN, CTC_ADMIN]
        secrets = [caller["Authorization"].split()[1] for caller in callers]
        secrets += [world.board, world.watch_id, world.code, world.game["_id"], *ACCOUNT.values()]

        def call_every_route():
            for rule, path, body in requests:
                send(http, rule.method, path, json=body, headers=world.headers(rule.allowed[0], path))

        def fail_quoting_everything(*_):
            try:
                raise KeyError(secrets)
            except KeyError as error:
                raise IntegrityError("INSERT INTO matches", secrets, ValueError(f"Key {secrets} exists")) from error

        with monkeypatch.context() as broken:
            broken.setattr(Writer, "_transact", fail_quoting_everything)
            call_every_route()
        call_every_route()
        for secret in secrets:
            for path in ("/", "/static/", "/minesweepers/a/b/", "/play/werewolves/a/", "/metrics/", "/docs?token="):
                http.get(path + secret)
        metrics = http.get("/metrics", headers=CTC_ADMIN).text

    entries = [json.loads(line) for line in log.text.splitlines()]
    assert {rule.route for rule in rules} <= {entry.get("route") for entry in entries}
    failure = next(entry for entry in entries if "errors" in entry and entry["route"].startswith("/minesweepers"))
    assert [error["type"] for error in failure["errors"]] == ["IntegrityError", "KeyError"]
    assert "INSERT INTO matches" in failure["errors"][0]["detail"]
    assert "fail_quoting_everything" in failure["errors"][0]["frames"][-1]
    assert [secret for secret in secrets if secret in log.text + metrics] == []


def test_the_event_loops_own_reports_lose_their_arguments(log):
    async def fail_in_a_callback(secret):
        asyncio.get_running_loop().call_soon(int, secret)
        await asyncio.sleep(0)

    asyncio.run(fail_in_a_callback("a-game-id"))
    assert json.loads(log.text)["errors"][0]["type"] == "ValueError"
    assert "a-game-id" not in log.text


def test_the_command_logs_json_lines_to_a_pipe_and_takes_a_proxys_settings(tmp_path):
    variables = {
        "PARLOUR_ACCESS_LOG": "on",
        "PARLOUR_TRUSTED_PROXIES": "10.0.0.0/8, 127.0.0.1",
        "PARLOUR_PUBLIC_URL": "https://games.example.org/",
    }
    with ServerProcess(tmp_path, **variables) as server, http_client(server.url) as http:
        forwarded = {"X-Forwarded-For": "198.51.100.1, 192.0.2.7, 10.1.1.1"}
        link = ok(http.post(f"/minesweepers/{World(http).board}/watch", headers=forwarded))
        entry = json.loads(server.stop().splitlines()[-1])
    assert link["url"].startswith("https://games.example.org/play/")
    assert (entry["address"], entry["route"], entry["status"]) == ("192.0.2.7", "/minesweepers/{id}/watch", 200)
