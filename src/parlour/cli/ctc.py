"""`parlour ctc`: the group that the commands for students and for the admin belong to."""

import click

from parlour.cli.ctc_bots import match, play
from parlour.cli.ctc_teams import teams
from parlour.cli.ctc_tournament import tournament


@click.group(commands=[play, match, teams, tournament])
def ctc() -> None:
    """Capture the Code: play bots and run a contest."""
