"""The role of docs/adding-a-role.md needs only its file and its lines in `order.py`."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import parlour

ROOT = Path(__file__).parents[3]
A_GAME = """
import json
from parlour.games.werewolves.api.wire import seat_answers
from tests.games.werewolves.phones import Phones

others = dict.fromkeys("abcd", "villager")
game = Phones({"gravedigger": {"watchesCount": 1}}, digger="gravedigger", wolf="werewolf", **others)
game.until("gravedigger").taps("digger", "wolf").until("werewolves").taps("wolf", "a").until("all").until("gravedigger")
learned = seat_answers.seat(game.state.ids, game["digger"]).me.learned[-1]
print(json.dumps([learned.type, learned.player, learned.has_wolf, game["digger"].ask.targets]))
"""


def test_the_gravedigger_learns_a_secret_and_runs_out_of_watches(tmp_path):
    copy = shutil.copytree(Path(parlour.__file__).parent, tmp_path / "parlour", ignore=shutil.ignore_patterns("*.svg"))
    rules = copy / "games/werewolves/rules"
    page = (ROOT / "docs/adding-a-role.md").read_text(encoding="utf-8")
    (rules / "roles/gravedigger.py").write_text(page.partition("```python\n")[2].partition("```")[0])
    order = (rules / "order.py").read_text(encoding="utf-8")
    for line in ("    fox,\n", "    fox.ROLE,\n", "    fox.SNIFF,\n"):
        order = order.replace(line, line + line.replace("fox", "gravedigger").replace("SNIFF", "WATCH"))
    (rules / "order.py").write_text(order, encoding="utf-8")

    script = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]!r}\n{A_GAME}"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert printed.returncode == 0, printed.stderr
    assert json.loads(printed.stdout) == ["sighting", "wolf", True, []]
