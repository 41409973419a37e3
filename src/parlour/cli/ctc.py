"""`parlour ctc`: the group that the commands for students and for the admin belong to."""

import warnings
from typing import Any

import click

from parlour.cli.ctc_bots import match, play
from parlour.cli.ctc_lab import lab
from parlour.cli.ctc_teams import teams
from parlour.cli.ctc_tournament import tournament
from parlour.client import UnknownFieldsWarning


@click.group(commands=[play, match, lab, teams, tournament])
def ctc() -> None:
    """Capture the Code: play bots and run a contest."""
    click.get_current_context().with_resource(warnings.catch_warnings())
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if category is UnknownFieldsWarning:
            click.echo(f"Warning: {message}", err=True)
        else:  # such as one from a student's bot, who needs its file and line
            show_as_usual(message, category, *where, **more)

    warnings.showwarning = show
