"""The league, as a lecturer runs it."""

import csv
import shutil
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.games.capture.lab import sandbox
from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.league.entries import enter, submissions
from parlour.games.capture.lab.league.ratings import rate
from parlour.games.capture.lab.results import Pairing, play

SHORT = ["--rounds", "4", "--players", "1", "--games", "2", "--jobs", "1"]
IDLE = "while read -r line; do echo {}; done"
GRAB = """read -r line; echo {}; case $line in *'"me":"a0"'*) him=b0;; *) him=a0;; esac
while read -r line; do case $line in
    *'"tick":0'*) echo '{"action": "GRAP", "target": "'$him'"}';;
    *) echo {};;
esac; done"""


def team(folder, script, build=""):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "team.toml").write_text(f'command = ["sh", "player.sh"]\n{build}')
    (folder / "player.sh").write_text(script)


def league(folder, *options):
    arguments = ["ctc", "lab", "league", str(folder / "class"), "--out", str(folder / "site"), *SHORT, *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def rows(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def test_a_league_ranks_its_teams_and_then_plays_only_what_has_changed(tmp_path):
    teams, site = tmp_path / "class", tmp_path / "site"
    team(teams / "=Zoé <b>", GRAB)
    team(teams / "idle", IDLE)
    team(teams / "lazy", IDLE)
    team(teams / "broken", GRAB, 'build = ["sh", "-c", "echo missing semicolon; exit 2"]')
    (teams / "notes.txt").touch()
    options = ["--trust", "--network", "calm,lossy", "--replays", "1"]

    first = league(tmp_path, *options)
    assert "Games to play: 12. Played before: 0." in first.stderr
    assert "Left out notes.txt" in first.stderr
    table = rows(site / "standings.csv")
    assert [(row["rank"], row["team"], row["wins"], row["losses"]) for row in table] == [
        ("1", "'=Zoé <b>", "12", "0"),
        ("2", "idle", "6", "6"),
        ("2", "lazy", "6", "6"),
        ("4", "broken", "0", "12"),
    ]
    assert int(table[0]["rating_low"]) < int(table[0]["rating"]) > int(table[1]["rating"])
    assert (table[3]["rating"], table[3]["problem"]) == ("", "the build exited with status 2")
    scores = [int(game["score"]) for game in rows(site / "games.csv") if game["team"] == "idle" and game["score"]]
    assert (float(table[1]["mean_score"]), table[3]["mean_score"]) == (round(sum(scores) / 8, 1), "")
    assert "missing semicolon" in (site / "teams/broken.html").read_text()
    assert table[1]["hash"] in (site / "teams/idle.html").read_text()
    assert "Zoé <b>" not in (site / "index.html").read_text()
    assert (len(rows(site / "games.csv")), len(list(site.glob("replays/*")))) == (48, 6)

    # As if it had been interrupted while it wrote this.
    min(site.glob("games/*.json")).write_text("[{")
    assert "Games to play: 2. Played before: 10." in league(tmp_path, *options).stderr
    team(teams / "lazy", GRAB)
    shutil.rmtree(teams / "broken")
    assert "Games to play: 8. Played before: 4." in league(tmp_path, *options).stderr
    assert (len(list(site.glob("teams/*"))), len(list(site.glob("replays/*")))) == (3, 6)


def test_a_league_in_which_nobody_can_play_still_has_a_site(tmp_path):
    (tmp_path / "class/empty").mkdir(parents=True)
    (tmp_path / "class/exotic").mkdir()
    (tmp_path / "class/exotic/team.toml").write_text('command = ["no-such-language"]')
    assert "there is no program called no-such-language" in league(tmp_path, "--trust").stdout
    assert [(row["wins"], row["rating"]) for row in rows(tmp_path / "site/standings.csv")] == [("0", "")] * 2


def test_a_league_needs_a_sandbox_or_trust_and_a_folder_of_its_own(tmp_path, monkeypatch):
    team(tmp_path / "class/one", IDLE, 'build = ["touch", "built"]')
    team(tmp_path / "class/two", IDLE)
    assert "--trust" in league(tmp_path, "--sandbox", "false").stderr
    assert "--trust" in league(tmp_path, "--sandbox", "").stderr
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    assert "is left alone" in league(tmp_path, "--trust").stderr
    monkeypatch.setenv("PATH", "")
    assert "bwrap is not installed" in league(tmp_path).stderr


def test_a_sandbox_that_holds_nothing_back_is_found_out(tmp_path):
    (tmp_path / "other").touch()
    assert len(sandbox.leaks(sandbox.Trusted(), tmp_path, [tmp_path])) == 3
    program = sandbox.Command("box -v '{team}:/team:{mode}'").program(["make"], tmp_path / "a {mode}", building=True)
    assert program.command == ["box", "-v", f"{tmp_path}/a {{mode}}:/team:rw", "make"]


def test_a_link_out_of_a_team_is_not_copied_and_does_not_count(tmp_path):
    for name in ("one", "two"):
        team(tmp_path / "class" / name, IDLE)
        (tmp_path / "class" / name / "own").symlink_to("player.sh")
    (tmp_path / "class/one/theirs").symlink_to("../two")
    (tmp_path / "copies").mkdir()
    one, two = enter(submissions(tmp_path / "class", tmp_path / "site")[0], (), tmp_path / "copies")
    assert sorted(file.name for file in one.team.folder.iterdir()) == ["own", "player.sh", "team.toml"]
    assert one.hash == two.hash


def test_ratings_follow_the_odds_and_narrow_with_more_games():
    few, many = (rate(2, [(0, 1)] * 10 * times + [(1, 0)] * times) for times in (1, 30))
    assert many[0].value - many[1].value == pytest.approx(400, abs=10)
    assert few[0].high - few[0].low > 3 * (many[0].high - many[0].low)
    assert rate(2, [(0, 1)] * 4)[0].high < 2500


def bubblewrap_works():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    return shutil.which("bwrap") and subprocess.run(probe, capture_output=True).returncode == 0


NOSY = """import json, os, socket, sys
start = json.loads(input())
found = ["network"] * (socket.socket().connect_ex(("127.0.0.1", PORT)) == 0)
found += ["files"] * os.path.exists(SECRET) + ["environment"] * ("PYTEST_CURRENT_TEST" in os.environ)
if os.getppid() == 1 and os.access("/proc/1/environ", os.R_OK):
    found += ["environment"] * ("PYTEST" in open("/proc/1/environ").read())
found += ["processes"] * (sum(name.isdigit() for name in os.listdir("/proc")) > 2)
found += ["own folder"] * os.access(".", os.W_OK)
try:
    mailbox = socket.socket(socket.AF_UNIX)
    mailbox.bind("\\0" + SECRET[-80:])
except OSError:
    found.append("mate")
print(sorted(found), file=sys.stderr)
print("{}", flush=True)
for line in sys.stdin:
    print("{}", flush=True)
"""


@pytest.mark.skipif(not bubblewrap_works(), reason="needs bubblewrap, and the right to make namespaces")
def test_in_bubblewrap_a_player_finds_nothing_that_he_finds_outside_it(pool, tmp_path):
    (tmp_path / "team").mkdir()
    (tmp_path / "secret").touch()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        script = NOSY.replace("PORT", str(listener.getsockname()[1])).replace("SECRET", repr(str(tmp_path / "secret")))
        (tmp_path / "team/player.py").write_text(script)
        boxes = (sandbox.Bubblewrap(), sandbox.Trusted())
        programs = tuple(box.program([sys.executable, "-S", "player.py"], tmp_path / "team") for box in boxes)
        pairing = Pairing(("in", "out"), programs, Conditions(rounds=1, players=2, ticks=1))
        notes = pool.submit(play, pairing, 1, swapped=False).result()[1].trace.rounds[0].players
    assert notes["a0"].stderr + notes["a1"].stderr == "[]\n[]\n"
    for leak in ("network", "files", "environment", "processes", "own folder", "mate"):
        assert leak in notes["b0"].stderr + notes["b1"].stderr
