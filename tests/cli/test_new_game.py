import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from parlour.cli import main
from tests.support.servers import http_client, running_server
from tests.tables.tables import Table


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def new_game(name):
    return CliRunner().invoke(main, ["new-game", "--", name], catch_exceptions=False)


def test_what_it_writes_passes_its_own_test_and_ruff_and_is_served(tmp_path):
    assert "parlour serve --game odd-one-out" in new_game("odd-one-out").output
    project = tomllib.loads(Path("odd-one-out/pyproject.toml").read_text())["project"]
    assert not {"dependencies", "optional-dependencies"} & set(project)
    for command in (["pytest"], ["ruff", "check"], ["ruff", "format", "--check"]):
        run = subprocess.run([sys.executable, "-m", *command, "odd-one-out"], capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr

    with running_server(tmp_path / "data", game=(Path("odd-one-out"),)) as server, http_client(server.url) as http:
        table = Table(http, "odd-one-out", "Ana", "Ben")
        ana, ben = table.start()
        for _ in range(3):
            ana.play({"number": ["4"]})
            ben.play()
        assert table.state["outcome"] == {"winners": [ana.id], "scores": {ana.id: 12, ben.id: 0}}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "can't be a game's name") for name in ("", "My Game", "../up", "7up", "-a", "a-", "a\n", "a" * 41)),
        *((name, "taken on this server") for name in ("werewolves", "table", "css")),
        *((name, "taken in Python") for name in ("random", "class", "parlour")),
    ],
)
def test_a_bad_or_taken_name_writes_nothing(name, cause, tmp_path):
    result = new_game(name)
    assert (result.exit_code, result.output.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert cause in result.output


def test_a_folder_that_exists_is_left_alone():
    Path("mine").mkdir()
    Path("mine/README.md").write_text("Dear diary")
    assert "mine exists" in new_game("mine").output
    assert [file.read_text() for file in Path("mine").iterdir()] == ["Dear diary"]


def test_help_loads_none_of_the_server():
    command = [sys.executable, "-X", "importtime", "-m", "parlour", "new-game", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "parlour.cli.new_game" in imports
    assert [name for name in ("parlour.app", "parlour.kit", "sqlalchemy") if name in imports] == []
