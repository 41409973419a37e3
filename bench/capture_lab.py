"""How long a game of the lab takes, start-up included: python -m bench.capture_lab [--table | --weeks]

With --table, it prints the house teams' results on each network instead. Those games run the teams' code in this
process, which is ten times as fast, and are the very games that `parlour ctc lab match --seed 1` plays.
With --weeks, it plays each week of the assignment with a team that has only what the weeks so far have taught.
"""

import argparse
import importlib.util
import io
import os
import statistics
import subprocess
import sys
import time
from contextlib import redirect_stderr

from parlour.games.capture.lab.network import NETWORKS
from parlour.games.capture.lab.series import seed_of
from parlour.games.capture.lab.teams import HOUSE, HOUSE_TEAMS
from tests.games.capture.lab.scripted import play

TARGET_SECONDS, PASSES = 2, 5
PAIRINGS = [("leader", "silent"), ("elected", "silent"), ("elected", "leader")]
ANSWERS = {"repeats": "lossy", "stamps": "slow", "quorum": "split", "election": "crashy"}


def time_game(team):
    command = [sys.executable, "-m", "parlour", "ctc", "lab", "match", team, team, "--games", "1", "--seed", "1"]
    started, before = time.perf_counter(), os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])


def speed():
    print("| Both teams | Median | Fastest and slowest | CPU |\n|---|---|---|---|")
    medians = []
    for team in HOUSE_TEAMS:
        walls, cpus = zip(*(time_game(team) for _ in range(PASSES)), strict=True)
        medians.append(statistics.median(walls))
        spread = f"{min(walls):.2f} to {max(walls):.2f} s"
        print(f"| `{team}` | {medians[-1]:.2f} s | {spread} | {statistics.median(cpus):.2f} s |")
    print(f"Target: {TARGET_SECONDS} s. Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return max(medians) > TARGET_SECONDS


def house(name, *arguments):
    player = importlib.import_module(name).Player
    return lambda start: player(start, *arguments).tick


def cell(first, second, network, games):
    with redirect_stderr(io.StringIO()):
        replays = (
            play(first, second, seed=seed_of(1, game), swapped=bool(game % 2), network=network)[0]
            for game in range(games)
        )
        scores = [replay.events[-2].scores for replay in replays]
    own, other = map(statistics.mean, zip(*scores, strict=True))
    return f"{sum(a > b for a, b in scores) / games:.0%} ({own:.0f}–{other:.0f})"


def interceptors():
    """`elected`, with a defence that expects a pass. It is a copy, so that its opponent keeps the usual one."""
    tactics, elected = (
        importlib.util.module_from_spec(importlib.util.find_spec(name)) for name in ("tactics", "elected")
    )
    for module in (tactics, elected):
        module.__spec__.loader.exec_module(module)
    tactics.DEFENCES = tactics.SHORT_HANDED = {("GRAP", 3, 0): 100}
    elected.plan = tactics.plan
    return lambda start: elected.Player(start).tick


def weeks(games):
    """Weeks 1 and 5 are cells of the table."""
    print("| Week | Team | Against | Network | Wins |\n|---|---|---|---|---|")
    taught = []
    for week, answer in enumerate(("repeats", "stamps", "election"), 2):
        taught.append(answer)
        wins = cell(house("elected", frozenset(taught)), house("leader"), ANSWERS[answer], games)
        print(
            f"| {week} | `elected` with only {', '.join(taught)} | `leader` | `{ANSWERS[answer]}` | {wins} |",
            flush=True,
        )
    wins = cell(interceptors(), house("elected"), "storm", games)
    print(f"| 6 | `elected` with another defence | `elected` | `storm` | {wins} |")


def table(games):
    print("| |", " | ".join(f"`{network}`" for network in NETWORKS), "|\n|---" + "|---" * len(NETWORKS) + "|")
    for first, second in PAIRINGS:
        cells = (cell(house(first), house(second), network, games) for network in NETWORKS)
        print(f"| `{first}` against `{second}` |", " | ".join(cells), "|", flush=True)
    print("\n| `elected` against itself without | Network | Wins |\n|---|---|---|")
    for answer, network in ANSWERS.items():
        without = house("elected", importlib.import_module("elected").ANSWERS - {answer})
        print(f"| `{answer}` | `{network}` | {cell(house('elected'), without, network, games)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="store_true", help="the house teams' results on each network")
    parser.add_argument("--weeks", action="store_true", help="whether the assignment's bars can be reached")
    parser.add_argument("--games", type=int, default=100, help="for each cell of the table")
    options = parser.parse_args()
    sys.path.append(str(HOUSE))
    return table(options.games) if options.table else weeks(options.games) if options.weeks else speed()


if __name__ == "__main__":
    sys.exit(main())
