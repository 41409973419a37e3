"""Two nodes on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.callers import new_competition, new_game_master, new_team, ok
from tests.support.postgres import Postgres, find_binaries
from tests.support.servers import ServerProcess, http_client, race

pytestmark = pytest.mark.skipif(not find_binaries(), reason="needs PostgreSQL's binaries")


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """They start together on an empty database."""
    with Postgres() as postgres, ExitStack() as stack:
        url = postgres.new_database()
        both = [ServerProcess(tmp_path_factory.mktemp("node"), PARLOUR_DATABASE=url) for _ in range(2)]
        race(2, lambda number: stack.enter_context(both[number]))
        yield [stack.enter_context(http_client(node.url)) for node in both]


def test_a_node_never_reads_from_a_stale_copy(nodes):
    game = "/minesweepers/" + ok(nodes[0].post("/minesweepers/", json={"width": 200}))["id"]
    for number in range(100):
        ok(nodes[number // 3 % 2].post(f"{game}/minefield/{number}/0/mark?field=false"))
        assert [ok(node.get(f"{game}?field=false"))["mines_left"] for node in nodes] == [3 - number] * 2


def test_racing_moves_and_their_retries_have_one_winner(nodes):
    game = "/minesweepers/" + ok(nodes[0].post("/minesweepers/", json={"layout": [[0, 0]]}))["id"]
    answers = race(10, lambda number: nodes[number % 2].post(f"{game}/minefield/1/1/shovel"))
    assert sorted(answer.status_code for answer in answers) == [200] + [400] * 9
    retries = race(10, lambda number: nodes[number % 2].post(f"{game}/pause", headers={"Idempotency-Key": "k"}))
    assert {(answer.status_code, answer.content) for answer in retries} == {(200, retries[0].content)}


def test_a_team_has_twenty_players_and_a_game_master_one_game(nodes):
    team, _ = new_team(nodes[0], 0)
    signings = race(30, lambda number: nodes[number % 2].put("/ctc/player", json={"name": f"p{number}"}, headers=team))
    assert sorted(answer.status_code for answer in signings) == [201] * 20 + [418] * 10
    master = new_game_master(nodes[1])
    body = {"players": [{"name": role, "role": role} for role in ("werewolf", "seer", "witch", "hunter")]}
    deals = race(8, lambda number: nodes[number % 2].post("/werewolves/games", json=body, headers=master))
    assert sorted(answer.status_code for answer in deals) == [200] + [400] * 7


def test_all_forty_actions_count_whichever_node_they_reach(nodes):
    path, *teams = new_competition(nodes[0], 20, roundMillis=60_000)
    players = [(team, player) for team, ids in teams for player in ids]

    def observe(number):
        team, player = players[number]
        return ok(nodes[number % 2].post(f"{path}/user/{player}/action/OBSERVE", headers=team))

    assert all(result["accepted"] for result in race(40, observe))
    assert [seen["action"] for seen in observe(0)["targetStates"]] == ["OBSERVE"] * 40


def test_a_wait_follows_the_other_node_and_each_deadline_fires_once(nodes):
    team, _ = new_team(nodes[0], 1)
    training = "/ctc/training/" + ok(nodes[0].put("/ctc/training", headers=team))
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(nodes[1].get, f"{training}/round?after=2", headers=team)
        for _ in range(3):
            ok(nodes[0].post(f"{training}/turn", headers=team))
        assert ok(waiting.result())["round"] == 3
    path, (team, _), _ = new_competition(nodes[0], 2, rounds=40, roundMillis=20)
    score = ok(nodes[1].get(f"{path}/round?after=99", headers=team))
    assert score["round"] == score["scoreTeamA"] + score["scoreTeamB"] == 40
