import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.core.intervals import interval


def simulate(line):
    return CliRunner().invoke(main, ["werewolves", "simulate", *line.split()])


def test_a_seed_fixes_wins_that_add_up():
    line = "werewolf thief cupid hunter angel seer --games 60 --json --seed "
    first, again, other = simulate(line + "1"), simulate(line + "1"), simulate(line + "2")
    result = json.loads(first.stdout)
    assert result["games"] == sum(result["wins"].values()) == 60
    assert list(result["wins"])[:2] == ["villagers", "werewolves"]
    assert first.stdout == again.stdout != other.stdout
    assert first.stderr == ""


def test_the_table_names_the_seed_that_repeats_it():
    table = simulate("werewolf seer villager villager --games 20").stdout
    assert "95% interval" in table
    assert simulate(f"werewolf seer villager villager --games 20 --seed {table.split()[-1]}").stdout == table


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ("werewolf sear villager villager", "Did you mean 'seer'?"),
        ("werewolf 123 villager villager", "The roles are werewolf, "),
        ("werewolf seer", "4 to 40 players, not 2"),
        ("seer witch villager villager", "Nobody is on the werewolves' side"),
        ("werewolf seer seer villager", 'at most 1 "seer"'),
        ("werewolf two-sisters seer villager", "takes 2 players"),
    ],
)
def test_a_bad_deck_is_refused_in_one_line(roles, cause):
    result = simulate(roles)
    [line] = result.stderr.splitlines()
    assert cause in line
    assert (result.exit_code, result.stdout) == (1, "")


def test_intervals_are_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_help_loads_no_game():
    script = "import sys, parlour.cli; print([name for name in ('rich', 'parlour.games') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
