import pytest

from tests.support.servers import http_client, race, running_server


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
