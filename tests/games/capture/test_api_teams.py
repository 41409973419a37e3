import secrets
from uuid import uuid4

import pytest

from tests.games.capture.clubs import NOBODY, Caller, Club, error, ok
from tests.support.servers import http_client, race, running_server


def new_team(**fields):
    return {"teamName": f"t{secrets.token_hex(8)}", "teamToken": secrets.token_hex(32)} | fields


def test_a_team_is_listed_and_read_with_its_players_but_never_its_token(ants, bees):
    members = [{"uuid": id_, "name": f"player_{n}", "teamName": ants.name} for n, id_ in enumerate(ants.players)]
    assert {"uuid": ants.id, "teamName": ants.name} in bees.get("/team")
    assert bees.get(f"/team/{ants.id}") == {"uuid": ants.id, "teamName": ants.name, "teamMembers": members}
    assert bees.get(f"/player/team/{ants.id}") == members
    assert bees.get(f"/player/{ants.players[0].upper()}") == members[0]
    assert [player for player in bees.get("/player") if player["teamName"] == ants.name] == members


def test_a_token_works_in_three_forms_and_either_letter_case(http, ants):
    for header in f"token {ants.token}", f"Bearer {ants.token.upper()}", ants.token:
        assert ok(http.get("/ctc/team", headers={"Authorization": header}))
    for header in "", "token", f"Basic {ants.token}", f"token {ants.token[:-1]}":
        assert error(http.get("/ctc/team", headers={"Authorization": header})) == 401


def test_every_route_but_the_spectators_asks_for_a_token_first(http):
    paths = {path: item for path, item in ok(http.get("/openapi.json"))["paths"].items() if path.startswith("/ctc/")}
    guarded = [(method, path) for path, item in paths.items() for method in item if item[method]["security"]]
    assert len(guarded) >= 32
    assert {error(http.request(method, path, content="{")) for method, path in guarded} == {401}


def test_tokens_are_stored_hashed(tmp_path):
    with running_server(tmp_path, database=None) as server, http_client(server.url) as http:
        team = Club(http)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert team.name.encode() in stored
    assert team.token.encode() not in stored
    assert bytes.fromhex(team.token) not in stored


def test_the_admin_may_choose_a_teams_id(admin):
    chosen = str(uuid4())
    assert ok(admin("PUT", "/team", new_team(uuid=chosen.upper())), 201) == chosen


def test_a_name_token_or_id_that_is_taken_is_named(admin, ants):
    clashes = {"name": {"teamName": ants.name}, "token": {"teamToken": ants.token.upper()}, "uuid": {"uuid": ants.id}}
    for what, fields in clashes.items():
        assert ok(admin("PUT", "/team", new_team(**fields)), 409) == {"error": f"another team has this {what}"}


def test_a_team_cannot_be_given_the_admins_token(tmp_path):
    token = "AB" * 32
    with running_server(tmp_path, admin_token=token) as server, http_client(server.url) as http:
        assert error(Caller(http, token)("PUT", "/team", new_team(teamToken=token.lower()))) == 409


def test_each_role_keeps_to_its_own(admin, ants, bees):
    forbidden = [
        ants("PUT", "/team", new_team()),
        ants("DELETE", f"/team/{ants.id}"),
        ants("POST", f"/team/{bees.id}", {"teamName": "!"}),
        ants("POST", f"/player/{bees.players[0]}", {"name": "!"}),
        ants("DELETE", f"/player/{bees.players[0]}"),
        *(ants("DELETE", f"/admin/{what}") for what in ("trainings", "competitions", "clear")),
        admin("PUT", "/player", {"name": "ana"}),
        admin("PUT", "/training"),
        admin("DELETE", "/team/members"),
    ]
    assert [error(response) for response in forbidden] == [403] * len(forbidden)


def test_renaming(admin, ants, bees):
    first, second = ants.players
    name = f"new_{ants.name[-12:]}"
    for caller in ants, admin:
        assert ok(caller("POST", f"/team/{ants.id}", {"teamName": name})) == {"uuid": ants.id, "teamName": name}
        renamed = ok(caller("POST", f"/player/{first}", {"name": "ana"}))
        assert renamed == bees.get(f"/player/{first}") == {"uuid": first, "name": "ana", "teamName": name}
    assert error(ants("POST", f"/team/{ants.id}", {"teamName": bees.name})) == 409
    assert error(ants("POST", f"/player/{second}", {"name": "ana"})) == 409
    assert error(ants("PUT", "/player", {"name": "ana"})) == 409
    assert bees.sign("ana")


@pytest.mark.parametrize("missing", [NOBODY, "no-uuid", "%00"])
def test_what_is_not_there_is_404_and_can_be_deleted(admin, missing):
    for path, body in (f"/team/{missing}", {"teamName": "a"}), (f"/player/{missing}", {"name": "a"}):
        assert (error(admin("GET", path)), error(admin("POST", path, body))) == (404, 404)
        ok(admin("DELETE", path), 204)
    assert admin.get(f"/player/team/{missing}") == []


def test_deleting_a_player_then_all_then_the_team(admin, ants, bees):
    ok(ants("DELETE", f"/player/{ants.players[0]}"), 204)
    assert [player["uuid"] for player in ants.get(f"/player/team/{ants.id}")] == ants.players[1:]
    ok(ants("DELETE", "/team/members"), 204)
    assert (ants.get(f"/player/team/{ants.id}"), len(bees.get(f"/player/team/{bees.id}"))) == ([], 2)
    ok(admin("DELETE", f"/team/{bees.id}"), 204)
    assert (error(bees("GET", "/team")), error(admin("GET", f"/player/{bees.players[0]}"))) == (401, 404)


def test_racing_requests_never_overfill_a_team(ants):
    statuses = race(24, lambda number: ants("PUT", "/player", {"name": f"racer{number}"}).status_code)
    assert sorted(statuses) == [201] * 18 + [418] * 6
    assert len(ants.get(f"/player/team/{ants.id}")) == 20


def test_the_size_of_a_team_is_a_setting(tmp_path):
    with running_server(tmp_path, ctc_team_size=2) as server, http_client(server.url) as http:
        assert error(Club(http, size=2)("PUT", "/player", {"name": "third"})) == 418


def test_one_of_the_racers_for_a_name_gets_it(admin, ants):
    teams = race(8, lambda _: admin("PUT", "/team", new_team(teamName="contested")).status_code)
    players = race(8, lambda _: ants("PUT", "/player", {"name": "contested"}).status_code)
    assert sorted(teams) == sorted(players) == [201] + [409] * 7


def test_clearing(admin, ants, bees):
    training, competition = ants.open("training"), ants.compete(bees)
    ok(admin("DELETE", "/admin/trainings"), 204)
    assert (error(ants("GET", training)), ants("GET", competition).status_code) == (412, 200)
    training = ants.open("training")
    ok(admin("DELETE", "/admin/competitions"), 204)
    assert (ants("GET", training).status_code, error(ants("GET", competition))) == (200, 412)
    ants.compete(bees)
    ok(admin("DELETE", "/admin/clear"), 204)
    assert admin.get("/team") == admin.get("/player") == admin.get("/competition") == []
    assert (error(admin("GET", training)), error(ants("GET", "/team"))) == (412, 401)
