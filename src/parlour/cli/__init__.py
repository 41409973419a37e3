"""The `parlour` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import click

from parlour.cli.backup import backup, restore
from parlour.cli.compact import compact
from parlour.cli.ctc import ctc
from parlour.cli.join import join
from parlour.cli.match import match
from parlour.cli.minesweeper import minesweeper
from parlour.cli.new_game import new_game
from parlour.cli.serve import serve
from parlour.cli.users import users
from parlour.cli.werewolves import werewolves


@click.group(
    commands=[serve, new_game, match, join, backup, restore, compact, users, minesweeper, ctc, werewolves],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="parlour", prog_name="parlour")
def main() -> None:
    """One server that referees Werewolves, Capture the Code, Minesweeper and games that you add."""
