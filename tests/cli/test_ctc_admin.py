import csv
import json
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.client import _http
from tests.games.capture.clubs import Caller, admin_of, error, ok
from tests.support.servers import ADMIN_TOKEN

CLASS = "Team;Player\nAnts;Zoé Roy\nAnts;abe\n007;bo\n"


@pytest.fixture
def ctc(server, http, tmp_path, monkeypatch):
    ok(admin_of(http)("DELETE", "/admin/clear"), 204)
    monkeypatch.chdir(tmp_path)

    def run(line, file=None, *, fails=False, **variables):
        if file is not None:
            Path("list").write_text(file, encoding="utf-8")
        env = {"PARLOUR_URL": server.url, "PARLOUR_ADMIN_TOKEN": ADMIN_TOKEN} | variables
        result = CliRunner().invoke(main, ["ctc", *line.split()], env=env, catch_exceptions=False)
        assert result.exit_code == fails, result.output
        return result.stderr if fails else result.stdout

    return run


def tokens():
    return {row["team"]: row["token"] for row in csv.DictReader(Path("tokens.csv").read_text().splitlines())}


def test_an_import_makes_working_private_tokens_and_is_safe_to_repeat(ctc, http):
    assert "Zoé Roy is Zoe_Roy" in ctc("teams import list", CLASS)
    first = tokens()
    assert (list(first), Path("tokens.csv").stat().st_mode & 0o777) == (["Ants", "'007"], 0o600)
    assert [one["name"] for one in Caller(http, first["Ants"]).get("/player")] == ["Zoe_Roy", "abe", "bo"]

    Path("tokens.csv").unlink()
    assert "New teams: 0. New players: 0." in ctc("teams import list")
    assert tokens() == first
    assert "New teams: 1. New players: 2." in ctc("teams import list", "team,player\nAnts,al\nCats,cy")
    assert tokens().items() > first.items()
    assert ctc("teams list").splitlines()[1].split()[:2] == ["Ants", "3"]


def test_chosen_tokens_and_ids_are_kept(ctc, http):
    entry = {"teamName": "Ants", "teamToken": "1" * 64, "uuid": "00000000-0000-4000-8000-000000000001"}
    for file in (json.dumps([entry]), json.dumps([entry]), "team\nAnts"):
        ctc("teams import list", file)
        assert tokens() == {"Ants": "'" + "1" * 64}
    assert Caller(http, "1" * 64).get("/team") == [{"uuid": entry["uuid"], "teamName": "Ants"}]
    clashes = [entry | {"teamToken": "2" * 64}, {"teamName": "Bees", "teamToken": "1" * 64}]
    assert ctc("teams import list", json.dumps(clashes), fails=True).splitlines() == [
        "Error: entry 1: Ants already exists, with another token or uuid",
        "entry 2: the team Ants has this token",
    ]


def test_nothing_is_made_after_a_fault_or_without_a_place_for_the_tokens(ctc, http):
    crowd = "".join(f"Bees;p{number}\n" for number in range(21))
    assert "row 25: Bees is full" in ctc("teams import list", CLASS + crowd, fails=True)
    assert "Can't write" in ctc("teams import list --out nowhere/tokens.csv", CLASS, fails=True)
    assert "left alone" in ctc("teams import list --out list", fails=True)
    assert (admin_of(http).get("/team"), [path.name for path in Path().iterdir()]) == ([], ["list"])


def test_a_reset_changes_one_token_and_only_the_admin_gets_at_tokens(ctc, http):
    ctc("teams import list", CLASS)
    old = tokens()
    ctc("teams reset-token Ants")
    ants = Caller(http, tokens()["Ants"])
    assert (error(Caller(http, old["Ants"])("GET", "/team")), tokens()["'007"]) == (401, old["'007"])
    reset = f"/team/{ants.get('/team')[1]['uuid']}/token"
    calls = [("GET", "/admin/teams"), ("GET", "/admin/tokens.csv"), ("POST", "/admin/teams"), ("POST", reset)]
    assert [error(ants(*call)) for call in calls] == [403] * 4
    lists = http.get("/play/capture-the-code/admin/lists", headers={"Authorization": ants.token})
    assert lists.status_code == 403
    ctc("teams delete 007 --yes")
    assert len(ants.get("/team")) == 1


def test_a_team_without_players_forfeits_and_the_results_export(ctc):
    ctc("teams import list", "team\n007")
    said = ctc(
        "tournament start --house random --house cover --rounds 9 --round-millis 20 --check-in-seconds 1 --follow"
    )
    assert said.count("wins by forfeit") == 2
    assert ctc("tournament export standings").splitlines()[-1] == "3,'007,0,2,0,0,2,2,0,0,0"
    ctc("tournament export results -o results.json")
    results = list(csv.DictReader(ctc("tournament export results").splitlines()))
    assert [one["uuid"] for one in json.loads(Path("results.json").read_text())] == [one["uuid"] for one in results]


def test_a_canceled_tournament_has_no_match_left_playing(ctc):
    ctc("tournament start --name Cup --house random --house cover --house shield --round-millis 60000")
    ctc("tournament cancel Cup")
    assert "canceled" in ctc("tournament list")
    assert "is canceled" in ctc("tournament standings --follow")
    assert {one["decidedBy"] for one in json.loads(ctc("tournament export results --json"))} == {"void"}


def test_following_sits_out_a_server_that_is_away(ctc, monkeypatch):
    uuid = ctc("tournament start --house random --house cover --round-millis 60000").strip().rpartition("/")[2]
    ctc("tournament cancel")
    exchange, outages = _http.Connection._attempt, [_http._Setback("away", may_have_arrived=False)]

    def flaky(session, method, url, *rest):
        if url.endswith(uuid) and outages:
            raise outages.pop()
        return exchange(session, method, url, *rest)

    monkeypatch.setattr(_http.Connection, "_attempt", flaky)
    assert "is canceled" in ctc("tournament standings --follow")
    assert not outages


def test_the_token_of_a_server_on_this_machine_comes_from_its_data_folder(ctc):
    assert "No admin token in" in ctc("teams list --data .", fails=True, PARLOUR_ADMIN_TOKEN=None)
    Path("admin-token").write_text(f"{ADMIN_TOKEN}\n")
    assert ctc("teams list --data .", PARLOUR_ADMIN_TOKEN=None).startswith("Team")


def test_errors_are_one_line(ctc):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        causes = {
            f"teams list --url http://127.0.0.1:{unused.getsockname()[1]}": "Start a server",
            "teams list --admin-token wrong": "not the admin token",
            "teams reset-token Nobody": "No team is called",
            "tournament standings": "no tournament yet",
            "tournament start": "2 to 64",
        }
        for command, cause in causes.items():
            [line] = ctc(command, fails=True).splitlines()
            assert cause in line


def test_a_preview_makes_nothing_and_a_second_list_finds_its_teams_in_any_case(ctc, http):
    said = ctc("teams import list --preview --team-column Crew --player-column Who", "Crew,Who\nBees,Bo\n,Bea")
    assert "Bees  Bo, Bea" in said
    assert "row 3: 'Bea' has no team, and is put into Bees" in said
    assert "row 2: '=1' is not a name" in ctc("teams import list --preview", "Team\n=1", fails=True)
    assert (admin_of(http).get("/team"), Path("tokens.csv").exists()) == ([], False)

    ctc("teams import list", "Team,Player\nBees,Bo\nBees,Bea")
    said = ctc("teams import list", "Team,Player\nbees,Bo\nAnts,Bea")
    assert said.splitlines()[:2] == [
        "bees is Bees",
        "Check row 3: Bea joins Ants, and Bees keeps a player of that name",
    ]
    assert list(tokens()) == ["Bees", "Ants"]


def test_a_start_says_who_sets_the_size(ctc):
    ctc("teams import list", CLASS)
    assert ctc("tournament start").startswith("Players a side: 1, set by 007. Other teams have up to 2.")
