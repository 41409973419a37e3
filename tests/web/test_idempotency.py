import base64
import secrets

import pytest

from parlour.app import APIS
from parlour.storage.compression import expanded
from tests.support.callers import CTC_ADMIN, new_game_master, new_team, ok
from tests.support.servers import http_client, race, running_server
from tests.web.test_access import RULES, all_that_is_stored
from tests.web.world import World, bearer

SAFE_TO_REPEAT = {(one.method, one.path) for api in APIS for one in api.operations if not one.idempotent}
# These end the token, so their retry is 401.
SAFE_TO_REPEAT |= {("DELETE", "/seat"), ("POST", "/account/sign-out")}


def new_game(http):
    return "/minesweepers/" + http.post("/minesweepers/", json={"layout": [[0, 0]]}).json()["id"]


def keyed(key):
    return {"Idempotency-Key": key}


def test_a_retry_gets_the_first_answer_and_moves_nothing_even_after_a_restart(tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        game = new_game(http)
        first = http.post(f"{game}/minefield/1/1/mark", headers=keyed("k"))
        http.delete(f"{game}/minefield/1/1/mark")
    with running_server(tmp_path) as server, http_client(server.url) as http:
        retry = http.post(f"{game}/minefield/1/1/mark", headers=keyed("k"))
        assert (retry.status_code, retry.content) == (200, first.content)
        assert retry.headers["content-type"] == "application/json"
        assert http.get(game).json()["field"][1][1] == "unknown"


def test_racing_retries_all_get_the_answer_of_one_move(http):
    game = new_game(http)
    answers = race(10, lambda _: http.post(f"{game}/minefield/1/1/shovel", headers=keyed("k")))
    assert {(answer.status_code, answer.content) for answer in answers} == {(200, answers[0].content)}
    assert sum("idempotent-replayed" not in answer.headers for answer in answers) == 1


def test_a_refusal_is_a_first_answer_too(http):
    game = new_game(http)
    assert http.post(f"{game}/resume", headers=keyed("k")).status_code == 409
    http.post(f"{game}/pause")
    assert http.post(f"{game}/resume", headers=keyed("k")).status_code == 409
    assert http.get(game).json()["status"] == "paused"


@pytest.mark.parametrize(
    ("method", "other"), [("POST", "1/2/mark"), ("POST", "1/1/mark?question"), ("DELETE", "1/1/mark")]
)
def test_a_key_is_refused_on_another_request(http, method, other):
    game = new_game(http)
    before = http.post(f"{game}/minefield/1/1/mark", headers=keyed("k")).json()["minesweeper"]["field"]
    answer = http.request(method, f"{game}/minefield/{other}", headers=keyed("k"))
    assert (answer.status_code, http.get(game).json()["field"]) == (400, before)
    assert "another request" in answer.json()["failure"]


def test_a_key_belongs_to_one_match(http):
    assert [http.post(f"{new_game(http)}/pause", headers=keyed("k")).status_code for _ in range(2)] == [200, 200]
    assert http.post("/minesweepers/0123456789/pause", headers=keyed("k")).status_code == 404


@pytest.mark.parametrize("key", ["", "k" * 256, "clé".encode()], ids=["empty", "long", "not ASCII"])
def test_a_malformed_key_is_refused(http, key):
    answer = http.post(f"{new_game(http)}/pause", headers=keyed(key))
    assert (answer.status_code, "Idempotency-Key" in answer.json()["failure"]) == (400, True)


CHANGES = [
    rule
    for rule in RULES
    if rule.method != "GET" and rule.status is None and (rule.method, rule.route) not in SAFE_TO_REPEAT
]


@pytest.mark.parametrize("rule", CHANGES, ids=lambda rule: f"{rule.method} {rule.route}")
def test_every_route_that_changes_something_does_it_once(server, http, rule):
    world = World(http)
    path, body = world.request(rule.method, rule.route)
    headers = world.headers(rule.allowed[0], path) | keyed(secrets.token_hex(8))
    first = http.request(rule.method, path, json=body, headers=headers)
    before = rows_stored(server)
    retry = http.request(rule.method, path, json=body, headers=headers)
    assert first.is_success, first.text
    assert (retry.status_code, retry.content) == (first.status_code, first.content)
    assert rows_stored(server) == before


def rows_stored(server):
    """Without the steps of clocks, which go on meanwhile."""
    stored = all_that_is_stored(server)
    return {name: len(rows) for name, rows in stored.items() if name != "log"}, sum(
        row.move is not None for row in stored["log"]
    )


def test_racing_retries_make_one_table(http):
    host = new_game_master(http)
    answers = race(10, lambda _: http.post("/werewolves/tables", headers=host | keyed("k")))
    assert [table["code"] for table in ok(http.get("/werewolves/tables", headers=host))] == [ok(answers[0])["code"]]
    assert {answer.content for answer in answers} == {answers[0].content}


def test_a_key_that_makes_something_belongs_to_one_caller_and_route(http):
    codes = {ok(http.post("/werewolves/tables", headers=new_game_master(http) | keyed("k")))["code"] for _ in "ab"}
    team = new_team(http, 1)[0] | keyed("k")
    grounds = {ok(http.put(f"/ctc/{kind}", headers=team)) for kind in ("training", "competition")}
    assert (len(codes), len(grounds)) == (2, 2)


def test_a_stored_reply_holds_no_team_token(server, http):
    file = base64.b64encode(b"Team\nKeepers\n").decode()
    [team] = ok(http.post("/ctc/admin/teams", json={"file": file}, headers=CTC_ADMIN | keyed("a")))["teams"]
    renewed = ok(http.post(f"/ctc/team/{team['uuid']}/token", headers=CTC_ADMIN | keyed("b")))
    stored = b"".join(expanded(row.body) for row in all_that_is_stored(server)["stored_replies"]).decode()
    assert team["uuid"] in stored
    assert team["teamToken"] not in stored
    assert renewed["teamToken"] not in stored


def test_a_skip_for_a_step_that_is_over_skips_nothing(http):
    world = World(http)
    screen, clock = bearer(world.started_table["screen"]["token"]), f"/werewolves/tables/{world.code}/clock"
    step = ok(http.get("/werewolves/screen", headers=screen))["stepNumber"]
    answers = [http.post(clock, json={"change": "skip", "step": step}, headers=world.owner) for _ in "ab"]
    assert [answer.status_code for answer in answers] == [200, 409]
    assert ok(http.get("/werewolves/screen", headers=screen))["stepNumber"] == step + 1


def test_a_round_that_is_named_is_resolved_once(http):
    team, _ = new_team(http, 1)
    training = f"/ctc/training/{ok(http.put('/ctc/training', headers=team))}"
    assert [http.post(f"{training}/turn?round=0", headers=team).status_code for _ in "ab"] == [204, 409]
    assert ok(http.get(f"{training}/round", headers=team))["round"] == 1
