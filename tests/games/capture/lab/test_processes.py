"""Real processes that misbehave. Each costs only its own team, and leaves nothing behind."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.players import Program
from parlour.games.capture.lab.results import Pairing, play

ANSWER = "while read -r line; do echo {}; done"
DAEMON = f"{sys.executable} -S -c 'import os, time; os.fork() and os._exit(0); os.setsid(); time.sleep(100)'"


def game(pool, folder, script, **conditions):
    programs = (Program(["sh", "-c", script], folder), Program(["sh", "-c", ANSWER], folder))
    pairing = Pairing(("A", "B"), programs, Conditions(**{"rounds": 2, "players": 1} | conditions))
    return pool.submit(play, pairing, 1, swapped=False).result()


@pytest.mark.parametrize(
    ("script", "detail"),
    [
        ("exit 3", "exited with status 3"),
        ("echo hello; sleep 100", 'wrote "hello", which is not a JSON object'),
        ("yes {}", "after his answer"),
        ("cat /dev/zero", "a line of more than 256 KiB"),
        ("read line; echo {}; sleep 100", "did not answer within 1 s"),
        ("read line; echo {}; read line; printf {}; sleep 100", "a line must end in a line break"),
        ("read line; echo {}; trap '' TERM; yes >&2", "did not answer within 1 s"),
        ("exec >&-; sleep 100", "closed his standard output"),
        ("sleep 100 & exit 4", "exited with status 4"),
        (f"{DAEMON}; exit 5", "exited with status 5"),
        ("for n in $(seq 40); do sleep 100 & done; wait", "more than 32 processes"),
    ],
)
def test_a_player_who_misbehaves_has_crashed(pool, tmp_path, left_behind, script, detail):
    (result, replay) = game(pool, tmp_path, script)
    assert detail in result.sides[0].first_crash.text
    assert [side.tally.crashes for side in result.sides] == [1, 0]
    assert len(replay.trace.rounds[0].players["a0"].stderr) < 4200
    assert left_behind() == []


def test_what_a_well_behaved_player_starts_ends_with_the_game(pool, tmp_path, left_behind):
    result, _ = game(pool, tmp_path, f"sleep 100 & {DAEMON}; {ANSWER}; echo closed > file; sleep 100")
    assert (result.sides[0].tally.crashes, (tmp_path / "file").exists(), left_behind()) == (0, True, [])


def test_a_player_who_never_reads_does_not_hold_up_the_lab(pool, tmp_path):
    (tmp_path / "flood").write_text(json.dumps({"send": [{"to": "a1", "body": "x" * 1000}] * 40}) + "\n")
    script = """read -r line; echo {}; case $line in
        *'"me":"a1"'*) read -r line; echo {}; sleep 100;;
        *) while read -r line; do cat flood; done;;
    esac"""
    result, _ = game(pool, tmp_path, script, players=3)
    assert (result.sides[0].first_crash.player, [side.tally.crashes for side in result.sides]) == ("a1", [1, 0])


def test_a_long_line_reaches_a_player_who_does_read(pool, tmp_path):
    script = """import json, sys
for line in map(json.loads, sys.stdin):
    print(len(line.get("inbox", [])), file=sys.stderr)
    print(json.dumps({"send": [{"to": "a0", "body": "x" * 1000}] * 40} if "tick" in line else {}), flush=True)"""
    (tmp_path / "player.py").write_text(script)
    _, replay = game(pool, tmp_path, f"{sys.executable} -S player.py", players=3, rounds=1, ticks=2)
    assert replay.trace.rounds[0].players["a0"].stderr.split() == ["0", "0", "80", "0"]


def test_standard_error_is_kept_by_the_round_and_a_crash_keeps_its_last_words(pool, tmp_path):
    script = "for n in start 0 1; do read -r line; echo $n >&2; echo {}; done; read -r line; echo sorry >&2; exit 1"
    result, replay = game(pool, tmp_path, script, rounds=3, ticks=1)
    assert [one.players["a0"].stderr for one in replay.trace.rounds] == ["start\n0\n", "1\n", "sorry\n"]
    assert result.sides[0].first_crash.stderr == "sorry"


def test_a_player_who_has_used_up_his_budget_is_not_started_again(pool, tmp_path):
    script = "while read -r line; do sleep 0.4; echo {}; done"
    result, replay = game(pool, tmp_path, script, rounds=5, ticks=2, budget=1)
    assert "used up his 1 s" in result.sides[0].first_crash.text
    assert replay.trace.rounds[-1].players["a0"].down


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_player_outlives_the_command(tmp_path, left_behind, ending):
    (tmp_path / "team.toml").write_text('command = ["sh", "-c", "sleep 100 & touch running; sleep 100"]')
    command = [sys.executable, "-m", "parlour", "ctc", "lab", "match", ".", ".", "--players", "1", "--games", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as lab:
        while not (tmp_path / "running").exists():
            assert lab.poll() is None
            time.sleep(0.05)
        lab.send_signal(ending)
    deadline = time.monotonic() + 8  # less than a player is given to start
    while left_behind() and time.monotonic() < deadline:
        psutil.wait_procs(left_behind(), timeout=0.1)
    assert left_behind() == []
