"""`parlour minesweeper`."""

import json

import click

from parlour.cli.series import series_options, with_progress
from parlour.core.intervals import interval


@click.group()
def minesweeper() -> None:
    """Try out the Minesweeper solver."""


@minesweeper.command()
@click.option(
    "--preset",
    type=click.Choice(["beginner", "intermediate", "expert"], case_sensitive=False),
    default="expert",
    show_default=True,
)
@series_options(games=1000)
def selfplay(preset: str, games: int, seed: int, as_json: bool) -> None:
    """Let the solver play, on all cores, and count its wins.

    Each game starts with a safe shovel in a corner.
    """
    from parlour.games.minesweeper.rules import PRESETS, Board
    from parlour.games.minesweeper.solver.selfplay import on_all_cores

    board = next(Board(*size) for name, size in PRESETS.items() if name == preset)
    with on_all_cores(board, games, seed) as results:
        wins = sum(with_progress(results, games))
    if as_json:
        click.echo(json.dumps({"games": games, "wins": wins}))
        return
    low, high = interval(wins, games)
    click.echo(f"Won {wins:,} of {games:,} on {preset}, with --seed {seed}")
    click.echo(f"{click.style(f'{wins / games:.2%}', bold=True)}  (95% interval: {low:.2%} to {high:.2%})")
