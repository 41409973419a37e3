"""Flags for the fields of `Settings`, which several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from parlour.settings import Settings

Command = TypeVar("Command", bound=Callable[..., Any])

_DEFAULTS = Settings(data=user_data_path("parlour", appauthor=False))


def setting(name: str, **details: Any) -> Callable[[Command], Command]:
    """A flag and a PARLOUR_* variable for one field of `Settings`."""
    details = {"default": getattr(_DEFAULTS, name), "show_default": True, **details}
    return click.option(f"--{name.replace('_', '-')}", envvar=f"PARLOUR_{name.upper()}", show_envvar=True, **details)


def storage_options(command: Command) -> Command:
    data = setting(
        "data", type=click.Path(path_type=Path, readable=False), metavar="DIR", help="Where the games are kept."
    )
    database = setting("database", metavar="URL", help="postgresql://user@host/name, if they are kept there instead.")
    return data(database(command))
