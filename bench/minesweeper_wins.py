"""How many expert games the solver wins, on one core, with each game's result kept.

    python bench/minesweeper_wins.py play new.txt --seed 1 --games 50000
    python bench/minesweeper_wins.py compare new.txt old.txt

`play` goes on where its file ends. Its boards are those of `parlour minesweeper selfplay` with the same seed, so two
versions of the solver can be compared board by board, which takes far fewer games than comparing their rates.
"""

import time
from math import sqrt
from pathlib import Path
from random import Random

import click

from parlour.cli.series import interval
from parlour.games.minesweeper.rules import PRESETS, Board
from parlour.games.minesweeper.solver.selfplay import wins


@click.group()
def main():
    pass


@main.command()
@click.argument("file", type=Path)
@click.option("--seed", type=int, required=True)
@click.option("--games", type=click.IntRange(1), required=True)
def play(file, seed, games):
    """Write 1 for each win and 0 for each loss."""
    file.touch()
    numbers, started = range(len(file.read_text()), games), time.process_time()
    with file.open("ab", buffering=0) as results:
        for number in numbers:
            results.write(b"%d" % wins(Board(*PRESETS["expert"]), Random(f"{seed} {number}")))
    won = file.read_text()[:games].count("1")
    low, high = interval(won, games)
    print(f"Won {won:,} of {games:,}: {won / games:.2%} (95% interval: {low:.2%} to {high:.2%})")
    if numbers:
        print(f"{(time.process_time() - started) / len(numbers) * 1000:.1f} ms of CPU time a game")


@main.command()
@click.argument("files", type=Path, nargs=2)
def compare(files):
    """Compare two runs with one seed, on the boards that both have played."""
    pairs = list(zip(*(file.read_text() for file in files), strict=False))
    first, second, games = pairs.count(("1", "0")), pairs.count(("0", "1")), len(pairs)
    margin = 1.96 * sqrt(first + second - (first - second) ** 2 / games) / games
    print(f"Of {games:,} boards, {first:,} were won only in {files[0]}, and {second:,} only in {files[1]}")
    print(f"The difference is {(first - second) / games:+.2%} ± {margin:.2%} (95% interval)")


if __name__ == "__main__":
    main()
