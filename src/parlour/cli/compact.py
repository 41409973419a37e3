"""`parlour compact`."""

from pathlib import Path

import click

from parlour.cli.options import storage_options
from parlour.settings import CannotStart


@click.command()
@storage_options
def compact(data: Path, database: str | None) -> None:
    """Give the room of deleted games back to the disk.

    This is for SQLite. Stop the server first.
    """
    from parlour.storage.compact import compact as compact_file
    from parlour.storage.folder import DataFolder

    if database:
        raise click.ClickException("this is for SQLite: on PostgreSQL, stop the nodes and run `vacuumdb --full`")
    file = DataFolder(data).database
    try:
        before, after = compact_file(file)
    except CannotStart as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Compacted {file} from {before / 1e6:,.1f} MB to {after / 1e6:,.1f} MB.")
