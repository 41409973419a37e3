"""House bots, receipts and tournaments over HTTP."""

import asyncio
import base64
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

import pytest

from parlour.games.capture.api import enrolment, reports
from parlour.web.http import streams
from tests.games.capture.clubs import Club, admin_of, error, ok
from tests.support.servers import http_client, running_server


def start(admin, *clubs, **plan):
    return "/tournament/" + ok(admin("PUT", "/tournament", {"teams": [club.name for club in clubs]} | plan))


def next_ground(club):
    return f"/competition/{club.get('/next')['competition']}"


def test_a_house_bot_takes_a_challenge_at_once_and_beats_a_team_that_does_nothing(ants):
    ground = ants.open("competition", opponent="grabber", rounds=5, roundMillis=20)
    field = ants.get(f"{ground}/field?after=99")
    assert (field["winner"], field["score"], field["opponentScore"]) == ("house grabber", 0, 5)
    assert ([player["uuid"] for player in field["players"]], len(field["opponents"])) == (ants.players, 2)
    assert error(ants("PUT", "/training", {"opponent": "grabber"})) == 400


def test_a_receipt_says_what_became_of_each_players_action(http):
    club = Club(http, 4)
    ground, (pusher, fallen, slow, idle) = club.open("training"), club.players
    club.act(ground, pusher, "PUSH", fallen)
    ok(club("POST", f"{ground}/turn"), 204)
    club.act(ground, pusher, "GETREADY", round=1)
    club.act(ground, fallen, "CATCH", round=1)
    ok(club("POST", f"{ground}/turn"), 204)
    assert [error(club.attempt(ground, player, "CATCH", round=1)) for player in (slow, slow, pusher)] == [409] * 3

    report = club.get(f"{ground}/round/1")
    assert report["effects"] == [{"type": "got-ready", "player": pusher}]
    assert report["receipts"] == [
        {"player": pusher, "status": "counted", "action": "GETREADY"},
        {"player": fallen, "status": "refused", "reason": "the player is ON_GROUND and can only GETREADY"},
        {"player": slow, "status": "late", "action": "CATCH"},
        {"player": idle, "status": "missing"},
    ]
    assert report["outcomes"] == [{"player": pusher, "outcome": "got-ready"}]
    assert club.get(f"{ground}/report")["total"] == {"counted": 2, "late": 1, "refused": 1, "missing": 4}
    assert [error(club("GET", f"{ground}/round/{number}")) for number in (2, -1, "x")] == [404] * 3


def test_a_long_report_and_a_long_stream_are_the_same_as_short_ones(http, ants, monkeypatch):
    ground = ants.open("competition", opponent="grabber", rounds=5, roundMillis=20)
    ants.get(f"{ground}/field?after=99")

    def read():
        with http.stream("GET", f"/ctc/arena/{ground.rpartition('/')[2]}/events") as stream:
            return ants.get(f"{ground}/report"), list(takewhile(lambda line: "ended" not in line, stream.iter_lines()))

    short = read()
    monkeypatch.setattr(reports, "_MOST_RECEIPTS_INLINE", 0)
    monkeypatch.setattr(streams, "_MOST_STEPS_AT_ONCE", 2)
    assert read() == short
    assert (short[0]["total"]["missing"], "id: 6" in short[1]) == (10, True)


def test_an_import_is_planned_again_if_the_teams_change_before_it_is_stored(admin, monkeypatch):
    upload, plan = {"file": base64.b64encode(b"Team,Player\nRacers,Ana\n").decode()}, enrolment._plan

    async def plan_and_be_overtaken(*arguments):
        monkeypatch.setattr(enrolment, "_plan", plan)
        outdated = await plan(*arguments)
        ok(await asyncio.to_thread(admin, "POST", "/admin/teams", upload))
        return outdated

    monkeypatch.setattr(enrolment, "_plan", plan_and_be_overtaken)
    answer = ok(admin("POST", "/admin/teams", upload))
    assert (answer["newTeams"], answer["newPlayers"], answer["teams"][0]["players"]) == (0, 0, 1)


def test_a_large_tournament_lists_its_fixtures_a_page_at_a_time(http, admin):
    rows = "".join(f"many_{number}\n" for number in range(20))
    listed = ok(admin("POST", "/admin/teams", {"file": base64.b64encode(f"Team\n{rows}".encode()).decode()}))
    cup = ok(admin("PUT", "/tournament", {"teams": [team["teamName"] for team in listed["teams"]]}))
    pages = [http.get(f"/play/capture-the-code/tournaments/{cup}{query}").text for query in ("", "?matchday=19")]
    days = [list(map(int, re.findall(r"Matchday (\d+)", page))) for page in pages]
    assert days == [list(range(1, 13)), list(range(13, 20))]
    assert 'href="?matchday=13#fixtures"' in pages[0]


def test_receipts_have_times_and_a_sealed_ground_keeps_them_from_all_others(admin, ants, bees):
    ground = ants.compete(bees, sealed=True, rounds=10_000, roundMillis=20)
    number = ants.act(ground, ants.players[0], "CATCH")["round"]
    ants.get(f"{ground}/round?after={number}")
    assert error(ants.attempt(ground, ants.players[1], "CATCH", round=number)) == 409

    def receipts(caller):
        return caller.get(f"{ground}/round/{number}")["receipts"]

    counted, late = receipts(ants)
    assert late["millisLeft"] <= 0 < counted["millisLeft"]
    assert ([receipt["player"] for receipt in receipts(bees)], receipts(admin)) == (bees.players, [])
    ok(admin("DELETE", ground), 204)
    assert len(receipts(admin)) == 4


def test_a_tournament_runs_by_itself_and_goes_on_after_a_restart(tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        keen, absent = Club(http, 3), Club(http, 2)
        cup = start(admin_of(http), keen, absent, houseBots=["grabber"], rounds=3, roundMillis=20, checkInSeconds=2)
    with running_server(tmp_path) as server, http_client(server.url) as http:
        keen.http = http
        while "competition" in (found := keen.get("/next")):
            ground = f"/competition/{found['competition']}"
            ok(keen("POST", f"{ground}/join"))
            keen.get(f"{ground}/round?after=99")
        result = ok(http.get(f"/ctc{cup}"))
    assert (result["status"], result["teamSize"], result["sealed"]) == ("over", 2, True)
    table = [(row["teamName"], row["points"], row["forfeits"]) for row in result["standings"]]
    assert table == [("house grabber", 6, 0), (keen.name, 3, 0), (absent.name, 0, 2)]


def test_a_booked_ground_is_for_its_two_teams_and_seats_equal_numbers(http, admin, ants):
    large = Club(http, 5)
    cup = start(admin, ants, large, roundMillis=60_000, checkInSeconds=3600)
    ground = next_ground(ants)
    assert error(Club(http)("POST", f"{ground}/join")) == 409
    assert error(admin("PUT", "/tournament", {"teams": [ants.name], "houseBots": ["random"]})) == 409
    for club in (large, large, ants):
        ok(club("POST", f"{ground}/join"))
    assert [player["uuid"] for player in large.get(f"{ground}/field")["players"]] == large.players[:2]

    ok(admin("DELETE", cup), 204)
    assert (ants.get(ground)["gameOver"], ants.get(cup)["status"], ants.get("/next")) == (True, "canceled", {})


def test_a_deleted_team_forfeits(admin, ants, bees):
    cup = start(admin, ants, bees, format="knockout", checkInSeconds=3600)
    ok(admin("DELETE", f"/team/{bees.id}"), 204)
    (final,) = ants.get(cup)["matches"]
    assert (final["winner"], final["decidedBy"]) == (ants.name, "forfeit")


@pytest.mark.parametrize(
    ("plan", "status", "cause"),
    [
        ({"teams": ["nobody"]}, 400, "nobody"),
        ({}, 400, "2 to 64"),
        ({"houseBots": ["cover", "cover"]}, 400, "twice"),
        ({"houseBots": ["cover"], "teamSize": 3}, 412, "fewer than 3"),
        ({"houseBots": ["cover"], "name": "a\0"}, 400, "printed"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(admin, ants, plan, status, cause):
    answer = admin("PUT", "/tournament", {"teams": [ants.name]} | plan)
    assert (error(answer), cause in answer.json()["error"]) == (status, True)


def test_a_team_challenges_a_team_by_its_name(http, admin, ants, bees):
    ground = ants.open("competition", opponent=bees.name)
    assert error(Club(http)("POST", f"{ground}/join")) == 409
    assert bees.get(ground.replace("competition", "arena"))["waitingFor"] == [bees.name]
    ok(bees("POST", f"{ground}/join"))
    assert len(ants.get(f"{ground}/field")["opponents"]) == 2

    declined, orphaned = (ants.open("competition", opponent=name) for name in (bees.name, bees.id))
    ok(bees("DELETE", declined), 204)
    ok(admin("DELETE", f"/team/{bees.id}"), 204)
    assert [(one["gameOver"], "winner" in one) for one in map(ants.get, (declined, orphaned))] == [(True, False)] * 2
    bodies = [{"opponent": "nobody"}, {"opponent": ""}, {"wait": True}, {"opponent": ants.name}]
    assert [error(ants("PUT", "/competition", body)) for body in bodies] == [400, 400, 400, 409]


def test_a_challenge_can_wait_for_its_own_team(ants):
    ground = ants.open("competition", opponent="champion", wait=True)
    assert ants.get(ground.replace("competition", "arena"))["status"] == "open"
    ants.sign("late")
    ok(ants("POST", f"{ground}/join"))
    assert [len(ants.get(f"{ground}/field")[side]) for side in ("players", "opponents")] == [3, 3]


def test_a_bot_that_is_early_waits_for_the_tournament_and_plays_both_legs(http, admin, ants):
    large = Club(http, 3)
    with ThreadPoolExecutor() as pool:
        early = pool.submit(ants.get, "/next?wait=true")
        assert ants.get("/next") == {}
        cup = start(admin, ants, large, legs=2, rounds=2, roundMillis=20)
        assert early.result()["tournament"] == cup.rpartition("/")[2]
    for _ in range(2):
        ground = next_ground(ants)
        for club in (ants, large):
            ok(club("POST", f"{ground}/join"))
        ants.get(f"{ground}/round?after=99")
    result = ants.get(cup)
    (tie,) = result["matches"]
    # Nobody acts, so whoever kicks off keeps the flag.
    assert [(leg["scoreTeamA"], leg["scoreTeamB"]) for leg in tie["legs"]] == [(2, 0), (0, 2)]
    assert (tie["scoreTeamA"], tie["decidedBy"], result["teamSizeSetBy"]) == (2, "draw", [ants.name])
    assert http.get(f"/ctc{cup}/results.csv").text.strip().endswith(",draw,2 to 0; 0 to 2")


def test_a_house_bot_can_be_the_best_seed_and_a_deleted_team_is_not_waited_for(admin, ants, bees):
    seeds = ["house random", ants.name, bees.name]
    cup = start(admin, teams=seeds, format="knockout", checkInSeconds=3600)
    assert ants.get(cup)["matches"][0]["winner"] == "house random"
    for club in (bees, ants):
        ok(admin("DELETE", f"/team/{club.id}"), 204)
    result = admin.get(cup)
    assert (result["status"], [row["won"] for row in result["standings"][1:]]) == ("over", [0, 0])


def test_forfeits_push_no_replay_off_the_front_page(http, ants):
    played = ants.open("competition", opponent="random", rounds=1, roundMillis=20)
    ants.get(f"{played}/round?after=99")
    for _ in range(25):
        ok(ants("DELETE", ants.open("competition")), 204)
    assert played.rpartition("/")[2] in http.get("/play/capture-the-code").text
