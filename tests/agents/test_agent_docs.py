"""The Python in the agents' pages runs."""

import re

import pytest

from parlour.agents.language_model import Endpoint
from parlour.series.plan import Plan
from parlour.series.worker import Worker
from tests.tables.tables import ROOT

TALK = {"talk": {"isEnabled": True}, "phones": {"hasDebate": True}}


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)


def test_the_first_agent_makes_no_mistake(tmp_path):
    (file := tmp_path / "wary.py").write_text(blocks("agents.md")[0])
    worker = Worker(Plan("werewolves", (str(file),), 10, TALK, 0, 1, 60), Endpoint(), None)
    assert [seat.first_faults for number in range(5) for seat in worker.play(number).seats] == [{}] * 50


@pytest.mark.parametrize(
    ("block", "sign"),
    list(zip([blocks("agents.md")[1], *blocks("environments.md")], ["Player", "won", ""], strict=True)),
)
def test_the_other_examples_run(block, sign, capsys):
    names = {}
    exec(block, names)
    assert sign in capsys.readouterr().out
    assert names.get("reward", 0) in (-1, 0, 1)
