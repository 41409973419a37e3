"""`new`, `match` and `view`, as a student runs them."""

import json
import shutil

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.series import pair_up, series
from parlour.games.capture.lab.teams import find_team
from parlour.games.capture.replays.format import load


def invoke(*arguments):
    return CliRunner().invoke(main, ["ctc", "lab", *map(str, arguments)])


@pytest.mark.parametrize(("language", "toolchain"), [("javascript", "node"), ("java", "javac"), ("go", "go")])
def test_each_starter_plays_the_very_game_that_the_python_one_does(pool, tmp_path, language, toolchain):
    if not shutil.which(toolchain):
        pytest.skip(f"needs {toolchain}")
    for one in (language, "python"):
        assert invoke("new", tmp_path / one, "--language", one).exit_code == 0
    teams = (find_team(str(tmp_path / one)) for one in (language, "python"))
    pairing = pair_up(pool, *teams, Conditions("lossy", rounds=6, players=2))
    (first, _), (second, _) = series(pool, pairing, 1, 2, replays=False)
    assert first.sides == second.sides[::-1]
    assert all(side.score and side.tally.sent and not (side.first_crash or side.first_refusal) for side in first.sides)


def test_a_match_is_reported_saved_and_made_into_a_page(lab, tmp_path):
    assert invoke("new", tmp_path / "mine", "--house", "silent").exit_code == 0
    options = ["--rounds", 8, "--players", 2, "--games", 2, "--seed", 3, "--jobs", 1]
    result = json.loads(lab("match", "mine", "silent", *options, "--replay", "game.json", "--json").stdout)
    assert (result["games"], result["wins"], result["draws"]) == (2, [1, 1], 0)
    assert result["scores"][0] == result["scores"][1][::-1]
    scores = load(tmp_path / "game.json").events[-2].scores
    assert (list(scores), scores[0] < scores[1]) == (result["scores"][result["replay"]["game"]], True)

    assert invoke("view", tmp_path / "game.json", "--no-open", "--lang", "fr").exit_code == 0
    page = (tmp_path / "game.json.html").read_text()
    assert ("Toute la partie" in page, '="/static/' in page) == (True, False)


def test_a_crash_is_shown_with_its_traceback(lab, tmp_path):
    (tmp_path / "broken.py").write_text("1 / 0")
    shown = lab("match", "broken.py", "silent", "--rounds", 1, "--players", 1, "--games", 1).stdout
    assert "In round 0, a0 exited with status 1." in shown
    assert "ZeroDivisionError" in shown


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        (None, "a folder with a team.toml"),
        ("command = java Player", "team.toml should read like"),
        ('command = "java Player"', "Expected `array`"),
        ('command = ["x"]\nbiuld = ["y"]', "unknown field `biuld`"),
    ],
)
def test_a_folder_that_is_no_team_is_explained(tmp_path, settings, error):
    if settings:
        (tmp_path / "team.toml").write_text(settings)
    assert error in invoke("match", tmp_path, "silent").stderr


@pytest.mark.parametrize("content", ["", "{}", '{"teams": ["a", "b"], "events": []}'])
def test_a_file_that_is_no_replay_is_explained(tmp_path, content):
    (tmp_path / "game.json").write_text(content)
    assert "is not a replay" in invoke("view", tmp_path / "game.json", "--no-open").stderr


def test_a_starter_overwrites_nothing(tmp_path):
    (tmp_path / "player.py").write_text("mine")
    assert "is not empty" in invoke("new", tmp_path).stderr
    assert (tmp_path / "player.py").read_text() == "mine"
