"""What the lab's commands share. The names are repeated here so that `--help` need not load the lab."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

NETWORK: Final = click.Choice(["calm", "lossy", "slow", "split", "crashy", "storm"])
HOUSE_TEAM: Final = click.Choice(["silent", "leader", "elected"])

page_language = click.option(
    "--lang", type=click.Choice(["en", "fr"]), default="en", show_default=True, help="The language of the pages."
)


def game_options(command: Command) -> Command:
    """Gives a command `rounds`, `players`, `ticks`, `budget` and `jobs`."""
    counts = [
        ("--rounds", click.IntRange(1, 10_000), 100, "In each game."),
        ("--players", click.IntRange(1, 20), 5, "On each team."),
        ("--ticks", click.IntRange(1, 50), 6, "In each round."),
    ]
    options = [
        *(
            click.option(name, type=kind, default=default, show_default=True, metavar="N", help=text)
            for name, kind, default, text in counts
        ),
        click.option(
            "--budget",
            type=click.IntRange(1),
            metavar="SECONDS",
            help="Stop a player whose answers have taken this long in one game.  [default: no limit]",
        ),
        click.option(
            "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Games at once.  [default: one for each core]"
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    from parlour.games.capture.lab import LabError
    from parlour.games.capture.replays.format import BadReplay

    try:
        yield
    except (LabError, BadReplay) as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from None


def printable(text: str) -> str:
    """What a team wrote must not steer the terminal."""
    return "".join(letter if letter.isprintable() or letter in "\n\t" else "?" for letter in text)
