"""Two nodes on one PostgreSQL: first while all is well, then while one of the three fails."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import psycopg
import pytest

from parlour.app import MIGRATIONS
from parlour.storage import Database
from tests.faults.players import Crowd, Sweeper
from tests.games.capture.clubs import Club
from tests.games.werewolves.client import Master
from tests.support.callers import CTC_ADMIN, new_competition, new_game_master, new_team, ok
from tests.support.postgres import shared_postgres
from tests.support.servers import ServerProcess, eventually, http_client, race


@pytest.fixture(scope="module")
def url():
    return shared_postgres().new_database()


@pytest.fixture(scope="module")
def processes(url, tmp_path_factory):
    """They start together on an empty database."""
    with ExitStack() as stack:
        both = [ServerProcess(tmp_path_factory.mktemp("node"), PARLOUR_DATABASE=url) for _ in range(2)]
        race(2, lambda number: stack.enter_context(both[number]))
        yield both


@pytest.fixture
def nodes(processes):
    with http_client(processes[0].url) as one, http_client(processes[1].url) as other:
        wait_until_ready(one, other)
        yield one, other


def wait_until_ready(*nodes):
    eventually(lambda: all(node.get("/readyz").is_success for node in nodes))


def stored(url, query, *values):
    """Straight from the database, because a request could itself prompt a clock."""
    with psycopg.connect(url) as connection:
        return connection.execute(query, values).fetchone()[0]


def test_a_node_never_reads_from_a_stale_copy(nodes):
    game = "/minesweepers/" + ok(nodes[0].post("/minesweepers/", json={"width": 200}))["id"]
    for number in range(30):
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


def test_a_name_an_email_and_a_place_in_a_competition_go_to_one_caller(nodes):
    def statuses(attempt):
        return sorted(answer.status_code for answer in race(6, lambda number: attempt(nodes[number % 2], number)))

    teams = [{"teamName": "the_same", "teamToken": f"{number:064x}"} for number in range(6)]
    assert statuses(lambda node, n: node.put("/ctc/team", json=teams[n], headers=CTC_ADMIN)) == [201] + [409] * 5
    account = {"email": "same@example.org", "password": "a long password"}
    assert statuses(lambda node, _: node.post("/werewolves/users", json=account)) == [200] + [400] * 5
    host, *rivals = (new_team(nodes[0], 1)[0] for _ in range(7))
    path = "/ctc/competition/" + ok(nodes[0].put("/ctc/competition", json={"roundMillis": 60_000}, headers=host))
    assert statuses(lambda node, n: node.post(f"{path}/join", headers=rivals[n])) == [200] + [409] * 5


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


def test_a_tournament_books_and_counts_each_match_once(nodes, url):
    def grounds():
        return stored(url, "SELECT count(*) FROM matches")

    before = grounds()
    plan = {"teams": [Club(nodes[1]).name], "houseBots": ["grabber", "random"]}
    plan |= {"rounds": 3, "roundMillis": 20, "checkInSeconds": 1}
    cup = "/ctc/tournament/" + ok(nodes[0].put("/ctc/tournament", json=plan, headers=CTC_ADMIN))
    eventually(lambda: ok(nodes[1].get(cup))["status"] == "over")
    assert [row["played"] for row in ok(nodes[0].get(cup))["standings"]] == [2] * 3
    assert grounds() - before == 1 + 3


def test_a_seat_and_its_stream_follow_bots_that_both_nodes_keep_time_for(nodes, url):
    host = new_game_master(nodes[0])
    table = "/werewolves/tables/" + ok(nodes[1].post("/werewolves/tables", headers=host))["code"]
    seat = {"Authorization": "Bearer " + ok(nodes[0].post(f"{table}/seats", json={"name": "Ana"}))["token"]}
    for number in range(3):
        ok(nodes[number % 2].post(f"{table}/bots", json={"name": f"Bot {number}"}, headers=host))
    deal = {"roles": ["werewolf", "villager", "villager", "villager"], "pace": {"callSeconds": 1, "voteSeconds": 1}}
    deal["options"] = {"roles": {"sheriff": {"isEnabled": False}}}
    ok(nodes[0].post(f"{table}/start", json=deal, headers=host))

    def first_night(number):
        told = []
        with nodes[number].stream("GET", "/werewolves/seat/events", headers=seat) as stream:
            for line in stream.iter_lines():
                told += [line] if line.startswith("data:") else []
                if '"died"' in line:
                    break
        return told

    one, other = race(2, first_night)
    assert one == other
    assert sum('"dawn"' in line for line in one) == 1


def test_text_that_postgresql_cannot_hold_is_refused_clearly(nodes):
    assert nodes[0].get("/minesweepers/a%00b").status_code == 404
    answer = nodes[0].post("/werewolves/users/login", json={"email": "a\0@example.org", "password": "a long password"})
    assert answer.status_code == 400


def test_what_one_node_deletes_is_gone_on_the_other(nodes):
    team, _ = new_team(nodes[0], 1)
    training = "/ctc/training/" + ok(nodes[1].put("/ctc/training", headers=team))
    ok(nodes[0].delete("/ctc/admin/trainings", headers=CTC_ADMIN))
    assert nodes[1].get(training, headers=team).status_code == 412


@pytest.mark.parametrize("moment", ["between statements", "in a batch", "after a batch"])
def test_the_rows_of_a_node_that_froze_in_a_transaction_are_taken_back(nodes, url, moment):
    player = Sweeper(nodes[0])
    lock = f"SELECT 1 FROM matches WHERE id = '{player.game.rpartition('/')[2]}' FOR UPDATE"
    with Database.open(url, MIGRATIONS) as database, closing(database._engine.raw_connection()) as frozen:
        wire = frozen.driver_connection.pgconn
        wire.exec_(b"BEGIN")
        wire.exec_(lock.encode())
        if moment != "between statements":
            wire.enter_pipeline_mode()
            wire.send_query_params(b"SELECT 1", None)
            if moment == "after a batch":
                wire.pipeline_sync()
            wire.send_flush_request()
            wire.flush()
        ok(player.move(nodes[1], 0, {}))
        frozen.invalidate()
    assert player.stored(nodes[0]) == 1


def test_a_frozen_node_holds_nobody_up_and_thaws_with_nothing_stale(processes, nodes):
    crowd = Crowd(nodes[0], 2)
    # They give up on the frozen node, which still has their moves to make when it thaws.
    with crowd.playing(*(node.url for node in processes), patience=0.5):
        crowd.wait_for_moves(8)
        processes[0].process.send_signal(signal.SIGSTOP)
        try:
            crowd.wait_for_moves(4)
        finally:
            processes[0].process.send_signal(signal.SIGCONT)
        crowd.wait_for_moves(5)
    wait_until_ready(*nodes)
    crowd.check(*nodes)


def test_a_killed_node_loses_nothing_and_the_other_takes_over_its_clock(processes, nodes, url):
    crowd = Crowd(nodes[0], 2)
    with crowd.playing(*(node.url for node in processes)):
        crowd.wait_for_moves(8)
        path, (team, _), _ = new_competition(nodes[0], 2, rounds=15, roundMillis=50)
        processes[0].stop()
        crowd.wait_for_moves(5)
    try:
        eventually(lambda: stored(url, "SELECT status FROM matches WHERE id = %s", path.rpartition("/")[2]) == "over")
    finally:
        processes[0].start()
    crowd.check(*nodes)
    score = ok(nodes[0].get(path, headers=team))
    assert score["round"] == score["scoreTeamA"] + score["scoreTeamB"] == 15


def test_a_read_only_database_means_503_until_it_takes_writes_again(url, nodes):
    postgres, name = shared_postgres(), url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    try:
        postgres.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'")
        eventually(lambda: nodes[0].get("/werewolves/roles").is_success)  # it has reconnected
        for answer in (nodes[0].get("/readyz"), nodes[0].post("/minesweepers/")):
            assert (answer.status_code, answer.headers.get("Retry-After")) == (503, "1")
    finally:
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    eventually(lambda: all(node.post("/minesweepers/").is_success for node in nodes))
    wait_until_ready(*nodes)


def test_a_killed_database_means_503_until_it_is_back_and_loses_nothing(processes, nodes):
    crowd = Crowd(nodes[0], 2)
    master = Master(nodes[0])
    master.create("werewolf", "werewolf", "seer", "villager", "villager", "villager")
    seat = {"Authorization": f"Bearer {master.get('/seats')[4]['token']}"}
    with nodes[1].stream("GET", "/werewolves/seat/events", headers=seat) as stream:
        lines = stream.iter_lines()
        assert any('"night"' in line for line in lines)
        with crowd.playing(*(node.url for node in processes)):
            crowd.wait_for_moves(8)
            shared_postgres().kill()
            try:
                for node in nodes:
                    for answer in (node.get("/readyz"), node.post("/minesweepers/")):
                        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "1")
                    ok(node.get("/healthz"))
                processes[1].process.send_signal(signal.SIGSTOP)  # so that it is sure to miss the next moves
            finally:
                shared_postgres().start()
            try:
                wait_until_ready(nodes[0])
                master.play("seer", "look", 0)
                master.play("werewolves", "eat", 3)
            finally:
                processes[1].process.send_signal(signal.SIGCONT)
            crowd.wait_for_moves(5)
        assert any('"dawn"' in line for line in islice(lines, 12))
    wait_until_ready(*nodes)
    crowd.check(*nodes)
