from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from parlour.games.capture.api import grounds
from tests.games.capture.clubs import NOBODY, Club, error, ok
from tests.support.servers import http_client, race, running_server


def listed(caller, ground):
    return next(each for each in caller.get("/competition") if ground.endswith(each["uuid"]))


def test_a_training_is_played_turn_by_turn(ants):
    ground = ants.open("training", rounds=2)
    for _ in range(3):
        ok(ants("POST", f"{ground}/turn"), 204)
    assert ants.get(ground) == ants.get(f"{ground}/round?after=99")
    assert ants.get(ground) == {
        "teamA": ants.name,
        "scoreTeamA": 2,
        "teamB": ants.name,
        "scoreTeamB": 0,
        "round": 2,
        "maxRound": 2,
        "gameOver": True,
        "winner": ants.name,
    }


def test_a_competition_is_open_then_running_then_over(admin, ants, bees):
    ground = f"/competition/{ok(ants('PUT', '/competition'))}"
    defaults = {"rounds": 100, "roundMillis": 1000, "lookShowsActions": False, "sealed": False}
    assert listed(bees, ground) == {"uuid": ground[-36:], "teamA": ants.name, "status": "open"} | defaults
    assert "teamB" not in ants.get(ground)
    ground = ants.compete(bees)
    assert (listed(admin, ground)["status"], listed(admin, ground)["teamB"]) == ("running", bees.name)
    ok(admin("DELETE", ground), 204)
    assert listed(ants, ground)["status"] == "over"
    assert (bees.get(ground)["gameOver"], "winner" in bees.get(ground)) == (True, False)


def test_twenty_a_side_play_to_the_end_by_the_clock(http):
    ants, bees = Club(http, size=20), Club(http, size=20)
    ground = ants.compete(bees, rounds=5, roundMillis=20)
    score = bees.get(f"{ground}/round?after=5")
    assert (score["round"], score["gameOver"], "endsAt" in score) == (5, True, False)
    expected = (ants.name, 5, 0) if ants.holder(ground) else (bees.name, 0, 5)
    assert (score["winner"], score["scoreTeamA"], score["scoreTeamB"]) == expected


def test_refusals_to_open_and_join(http, admin, ants, bees):
    empty, ground = Club(http, size=0), ants.open("competition")
    assert error(empty("PUT", "/training", {"rounds": 0})) == error(empty("PUT", "/competition")) == 412
    assert error(admin("POST", f"/competition/{NOBODY}/join")) == 404
    assert error(bees("POST", f"/competition/{ants.open('training')[-36:]}/join")) == 404
    assert [error(caller("POST", f"{ground}/join")) for caller in (admin, empty, ants)] == [403, 412, 409]
    ok(ants("DELETE", "/team/members"), 204)
    assert error(bees("POST", f"{ground}/join")) == 412
    ok(ants("DELETE", ground), 204)
    assert error(bees("POST", f"{ground}/join")) == 409


def test_one_of_the_racing_challengers_gets_in(http, ants):
    ground, rivals = ants.open("competition"), [Club(http, size=1) for _ in range(6)]
    statuses = race(6, lambda number: rivals[number]("POST", f"{ground}/join").status_code)
    assert sorted(statuses) == [200] + [409] * 5
    assert ants.get(ground)["teamB"] == rivals[statuses.index(200)].name


def test_a_ground_is_for_its_teams_and_the_admin(admin, ants, bees):
    ground = ants.open("training")
    for method, rest in ("GET", ""), ("GET", "/round?after=x"), ("DELETE", ""), ("POST", "/turn"):
        assert error(bees(method, ground + rest)) == 403
        assert error(bees(method, f"/training/{NOBODY}{rest}")) == 412
    assert error(ants("GET", ground.replace("training", "competition"))) == 412
    assert error(admin("POST", f"{ground}/turn")) == 403
    assert admin.get(ground) == admin.get(f"{ground}/round") == ants.get(ground)


def test_a_team_that_leaves_forfeits_and_the_score_follows_renames(ants, bees):
    ground = ants.compete(bees)
    ok(ants("DELETE", ground), 204)
    name = ok(bees("POST", f"/team/{bees.id}", {"teamName": bees.name.upper()}))["teamName"]
    assert ants.get(ground)["winner"] == ants.get(ground)["teamB"] == name


def test_a_deleted_team_forfeits_as_host_and_as_challenger(admin, ants, bees):
    played, idle = [ants.compete(bees), bees.compete(ants)], [ants.open("competition"), ants.open("training")]
    ok(admin("DELETE", f"/team/{ants.id}"), 204)
    assert [bees.get(ground)["winner"] for ground in played] == [bees.name] * 2
    assert [(admin.get(ground)["gameOver"], admin.get(ground)["teamA"]) for ground in idle] == [(True, ants.name)] * 2


@pytest.fixture
def in_background():
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit


def test_a_wait_ends_with_the_start(in_background, ants, bees):
    ground = ants.open("competition")
    waiting = in_background(ants.get, f"{ground}/round")
    ok(bees("POST", f"{ground}/join"))
    assert (waiting.result()["teamB"], waiting.result()["round"]) == (bees.name, 0)
    assert datetime.fromisoformat(waiting.result()["endsAt"]).utcoffset() == timedelta(0)


def test_a_wait_ends_with_the_round_that_it_names(in_background, ants):
    ground = ants.open("training")
    waiting = in_background(ants.get, f"{ground}/round?after=1")
    for _ in range(2):
        ok(ants("POST", f"{ground}/turn"), 204)
    assert (waiting.result()["round"], "endsAt" in waiting.result()) == (2, False)


def test_a_wait_ends_when_its_ground_is_deleted(in_background, admin, ants):
    waiting = in_background(ants, "GET", f"{ants.open('training')}/round?after=0")
    ok(admin("DELETE", "/admin/trainings"), 204)
    assert error(waiting.result()) == 412


def test_a_wait_that_runs_out_gives_the_score_as_it_stands(monkeypatch, ants):
    monkeypatch.setattr(grounds, "LONGEST_WAIT_SECONDS", 0.01)
    ground = ants.open("competition")
    assert ants.get(f"{ground}/round") == ants.get(ground)


def test_a_retried_join_or_turn_gets_its_first_answer(ants, bees):
    competition, training = ants.open("competition"), ants.open("training")
    for _ in range(2):
        ok(bees("POST", f"{competition}/join", key="once"))
        ok(ants("POST", f"{training}/turn", key="once"), 204)
    assert ants.get(training)["round"] == 1


def test_after_a_restart_the_open_round_keeps_its_actions_and_has_its_full_time(tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        ants, bees = Club(http), Club(http)
        ground = ants.compete(bees)
        assert ants.act(ground, ants.players[0], "CATCH")["accepted"]
        before = ants.get(f"{ground}/round")
    with running_server(tmp_path) as server, http_client(server.url) as ants.http:
        after = ants.get(f"{ground}/round")
        assert after.pop("endsAt") > before.pop("endsAt")
        assert after == before
        assert not ants.act(ground, ants.players[0], "NOTHING")["accepted"]
