"""`parlour backup` and `parlour restore`."""

from pathlib import Path

import click

from parlour.cli.options import storage_options
from parlour.settings import CannotStart

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@_file
@click.option("--overwrite", is_flag=True, help="Replace FILE if it is an earlier backup.")
@storage_options
def backup(file: Path, overwrite: bool, data: Path, database: str | None) -> None:
    """Save all games, accounts and keys to FILE.

    The server can go on running.
    """
    from parlour.app import MIGRATIONS
    from parlour.storage.backup import BackupFailed, back_up
    from parlour.storage.folder import DataFolder

    try:
        count = back_up(DataFolder(data), database, MIGRATIONS, file, overwrite=overwrite)
    except (BackupFailed, CannotStart) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Saved {_matches(count)} to {file}. It holds the server's keys, so keep it private.")


@click.command()
@_file
@storage_options
def restore(file: Path, data: Path, database: str | None) -> None:
    """Fill an empty database from the backup in FILE.

    It may have been taken from SQLite or from PostgreSQL.
    """
    from parlour.app import MIGRATIONS
    from parlour.storage import backup as backups
    from parlour.storage.folder import DataFolder

    try:
        count = backups.restore(DataFolder(data), database, MIGRATIONS, file)
    except (backups.BackupFailed, CannotStart) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Restored {_matches(count)} into {'PostgreSQL' if database else data}.")


def _matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"
