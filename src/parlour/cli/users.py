"""`parlour users`."""

import asyncio
import sys
from pathlib import Path

import click

from parlour.cli.options import storage_options
from parlour.settings import CannotStart


@click.group()
def users() -> None:
    """Look after accounts."""


@users.command()
@click.argument("email")
@storage_options
def reset_password(email: str, data: Path, database: str | None) -> None:
    """Give an account a new password, and sign it out everywhere.

    The password is asked for, or read from standard input. The server can go on running.
    """
    from parlour.accounts import records
    from parlour.referee import current_time
    from parlour.referee.lookups import KEPT_SECONDS
    from parlour.storage.existing import open_existing
    from parlour.storage.folder import DataFolder
    from parlour.web.http.credentials import hash_password

    where = database or DataFolder(data).database
    try:
        with open_existing(where) as connection:
            account = records.find_password(connection, email) if email.isprintable() else None
        if account is None:
            raise click.ClickException(f"no account has the address {email!r}")
        password_hash = asyncio.run(hash_password(_new_password()))
        with open_existing(where) as connection:
            records.reset_password(connection, account.id, password_hash, current_time())
    except CannotStart as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{email} has a new password. Its earlier tokens end within {KEPT_SECONDS} seconds.")


def _new_password() -> str:
    """One that the sign-in route will take."""
    import msgspec

    from parlour.accounts.signing_in import Password

    try:
        if sys.stdin.isatty():
            typed = click.prompt("New password", hide_input=True, confirmation_prompt=True)
        else:
            typed = sys.stdin.readline().rstrip("\r\n")
        password: str = msgspec.json.decode(msgspec.json.encode(typed), type=Password)
    except (msgspec.ValidationError, UnicodeError):
        raise click.ClickException("a password is 5 to 50 characters of text") from None
    return password
