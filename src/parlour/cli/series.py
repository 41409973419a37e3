"""What the commands that play many games share: their options, the progress bar and the table of wins."""

import json
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

import click

from parlour.core.intervals import interval

Command = TypeVar("Command", bound=Callable[..., Any])
T = TypeVar("T")


def series_options(*, games: int) -> Callable[[Command], Command]:
    """Gives a command `games`, with this default, `seed`, drawn at random unless it is set, and `as_json`."""
    options = [
        click.option(
            "--games", type=click.IntRange(1, 10**9), default=games, show_default=True, metavar="N", help="How many."
        ),
        click.option(
            "--seed",
            type=int,
            default=lambda: secrets.randbelow(10**6),
            metavar="S",
            help="The same seed gives the same result.  [default: a new one]",
        ),
        click.option("--json", "as_json", is_flag=True, help="Print the result as JSON."),
    ]

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def with_progress(results: Iterable[T], games: int, done: int = 0) -> Iterator[T]:
    """The results that are left of `games`.

    The bar is on stderr, only if that is a terminal, and goes when it is full.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        yield from bar.track(islice(results, games - done), total=games, completed=done, description="Playing")


def show_wins(wins: Mapping[Any, int], games: int, seed: int, *, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"games": games, "wins": wins}))
        return
    width = max(map(len, ["Winner", *wins]))
    click.secho(f"{'Winner':{width}}  {'Wins':>7}   Share  95% interval", bold=True)
    for winner, count in wins.items():
        low, high = interval(count, games)
        click.echo(f"{winner:{width}}  {count:7,}  {count / games:6.1%}  {low:.1%} to {high:.1%}")
    click.echo(f"{games:,} {'game' if games == 1 else 'games'}, with --seed {seed}")
