"""House bots, receipts and tournaments over HTTP."""

import pytest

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
    assert club.get(f"{ground}/report")["total"] == {"counted": 2, "late": 1, "refused": 1, "missing": 4}
    assert [error(club("GET", f"{ground}/round/{number}")) for number in (2, -1, "x")] == [404] * 3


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
