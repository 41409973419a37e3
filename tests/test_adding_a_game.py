"""The tutorial's code works as it is printed."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.callers import ok
from tests.support.servers import eventually, http_client, running_server
from tests.tables.tables import Table

PAGE = Path(__file__).parent.parent / "docs" / "adding-a-game.md"
FIRST_VERSION, CONTRACT_TEST, RULE_TEST, WITH_A_TIMER = re.findall(
    r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S
)


def test_the_first_version_fits_on_a_screen():
    assert len(FIRST_VERSION.splitlines()) <= 40


def test_its_tests_pass(tmp_path):
    (tmp_path / "dice.py").write_text(FIRST_VERSION + WITH_A_TIMER, "utf-8")
    timed = CONTRACT_TEST.replace("Dice", "TimedDice").replace("test_the", "test_the_timed")
    (tmp_path / "test_dice.py").write_text(CONTRACT_TEST + RULE_TEST + timed, "utf-8")
    pytest = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
    assert "3 passed" in subprocess.run(pytest, cwd=tmp_path, capture_output=True, text=True).stdout


def test_it_is_played_through_a_restart(tmp_path):
    game = tmp_path / "dice.py"
    game.write_text(FIRST_VERSION, "utf-8")
    with running_server(tmp_path / "data", game=(game,)) as server, http_client(server.url) as http:
        table = Table(http, "dice", "Ana")
        ok(table.call("POST", "/bots"))
        [ana] = table.start()
        ok(ana.play({"call": ["10 × 6"]}))
    with running_server(tmp_path / "data", game=(game,)) as server, http_client(server.url) as ana.http:
        eventually(lambda: ana.state["status"] == "over")
        assert [player["wins"] for player in ana.state["players"]] == [0, 1]
