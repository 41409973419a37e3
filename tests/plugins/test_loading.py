import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from parlour.app import plugged_in
from parlour.cli import main
from tests.plugins.games import COUNTING, lay_out
from tests.support.callers import ok
from tests.support.postgres import shared_postgres
from tests.support.servers import ServerProcess, http_client
from tests.tables.tables import PLUGINS, Table

PROJECT = '[project.entry-points."parlour.games"]\ncounting = "counting:Counting"\n'


def installed(source):
    return {
        "site/counting.py": source,
        "site/counting-1.dist-info/METADATA": "Name: counting\nVersion: 1\n",
        "site/counting-1.dist-info/entry_points.txt": "[parlour.games]\ncounting = counting:Counting\n",
    }


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("random.py", {"random.py": f"from random import Random\n{COUNTING}"}),
        ("game.py", {"game.py": f"from its_words import WORDS\n{COUNTING}", "its_words.py": "WORDS = []"}),
        ("pack", {"pack/__init__.py": "from .rules import Counting", "pack/rules.py": COUNTING}),
        ("pack", {"pack/__init__.py": "from pack.rules import Counting", "pack/rules.py": COUNTING}),
        (".", {"pyproject.toml": PROJECT, "counting.py": COUNTING}),
        (".", {"pyproject.toml": PROJECT, "src/counting/__init__.py": COUNTING}),
        (".", {"one.py": COUNTING, "uses_it.py": "from one import Counting", "test_one.py": "1 / 0"}),
    ],
    ids=["file", "sibling", "package", "absolute import", "project", "src project", "folder of files"],
)
def test_a_game_is_found_at_a_path(tmp_path, path, files):
    lay_out(tmp_path, files)
    assert [game.name for game in plugged_in([tmp_path / path])] == ["counting"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(Game):", "(Game)", "SyntaxError: expected ':' (game.py, line 6)"),
        ("from parlour", "import nowhere\nfrom parlour", "No module named 'nowhere' (game.py, line 1)"),
        ("from parlour", "raise SystemExit('a\\nb')\nfrom parlour", "SystemExit: a b (game.py, line 1)"),
        ("def outcome", "def result", "outcome"),
        ("state_type =", "state =", "Counting must set state_type"),
        ('"counting"', '"Counting Up"', "Counting.name must be"),
        ('"counting"', '"werewolves"', "the name werewolves is taken"),
        ("State(Struct)", "State", "state_type can't be stored: State is not a Struct"),
        ("count: int", "count: list[complex]", "state_type can't be stored: complex is not a Struct"),
        ("(Game)", "", "no class that inherits from parlour.kit.Game"),
    ],
)
def test_a_broken_game_gets_one_line(tmp_path, old, new, cause):
    lay_out(tmp_path, {"game.py": COUNTING.replace(old, new)})
    arguments = ["serve", "--port", "0", "--data", str(tmp_path / "data"), "--game", str(tmp_path / "game.py")]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    (line,) = result.output.splitlines()
    assert (result.exit_code, (tmp_path / "data").exists()) == (1, False)
    assert line.startswith(f"Error: can't load the game at {tmp_path / 'game.py'}: ")
    assert cause in line


def test_a_broken_game_that_is_only_installed_is_left_out(tmp_path, caplog):
    lay_out(tmp_path, installed("import nowhere"))
    sys.path.append(str(tmp_path / "site"))
    assert plugged_in([]) == []
    assert caplog.messages == [
        "The installed game counting was left out: ModuleNotFoundError: No module named 'nowhere' (counting.py, line 1)"
    ]


def test_a_project_takes_the_place_of_its_installed_copy(tmp_path):
    edited = {"work/pyproject.toml": PROJECT, "work/counting.py": COUNTING.replace("1, 2", "1, 9")}
    lay_out(tmp_path, installed(COUNTING) | edited)
    sys.path.append(str(tmp_path / "site"))
    assert [game.max_seats for game in plugged_in([tmp_path / "work"])] == [9]


def test_workers_serve_an_installed_game_and_those_in_the_variable(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", PLUGINS[0]], check=True)
    lay_out(tmp_path, {"one.py": COUNTING, "two.py": COUNTING.replace("counting", "tally")})
    variables = {
        "PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]),
        "PARLOUR_GAME": f"{tmp_path / 'one.py'}{os.pathsep}{tmp_path / 'two.py'}",
        "PARLOUR_DATABASE": shared_postgres().migrated_database(),
        "PARLOUR_WORKERS": "2",
    }
    with ServerProcess(tmp_path / "data", **variables) as server, http_client(server.url) as http:
        assert {"liars-dice", "counting", "tally"} <= {game["name"] for game in ok(http.get("/games"))}
        assert server.process.stdout.readline() == "  Plugged in     liars-dice, counting, tally\n"
        ana, _ = Table(http, "liars-dice", "Ana", "Ben").start()
        assert ok(ana.play())["view"]["bidder"] == "Ana"
