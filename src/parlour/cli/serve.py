"""`parlour serve`."""

import gc
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from parlour.settings import CannotStart, Settings

Command = TypeVar("Command", bound=Callable[..., Any])

_DEFAULTS = Settings(data=user_data_path("parlour", appauthor=False))


def _setting(name: str, **details: Any) -> Callable[[Command], Command]:
    """A flag and a PARLOUR_* variable for one field of `Settings`."""
    details = {"default": getattr(_DEFAULTS, name), "show_default": True, **details}
    return click.option(f"--{name.replace('_', '-')}", envvar=f"PARLOUR_{name.upper()}", show_envvar=True, **details)


@click.command()
@_setting("host", help="The address to listen on.")
@_setting("port", type=click.IntRange(0, 65535), help="The port to listen on; 0 takes any that is free.")
@_setting("lan", is_flag=True, help="Listen on the local network, whatever the host, and show a QR code for phones.")
@_setting("data", type=click.Path(path_type=Path, readable=False), metavar="DIR", help="Where the games are kept.")
@_setting("database", metavar="URL", help="postgresql://user@host/name, to keep the games there and not in SQLite.")
@_setting("admin_token", metavar="TOKEN", help="The admin's secret. Without it, one is made and kept with the data.")
@_setting("rate_limits", type=click.BOOL, default="on", metavar="on|off", help="Limit the calls from each address.")
@_setting("ctc_team_size", type=click.IntRange(1, 100), help="The most players in a Capture the Code team.")
def serve(**options: Any) -> None:
    """Run the server until Ctrl-C."""
    from parlour.server import open_server

    settings = Settings(**options)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    try:
        with open_server(settings) as server, suppress(KeyboardInterrupt):
            _collect_garbage_seldom()
            server.serve_until_stopped(lambda: _say_where(server.url, server.port, settings))
    except CannotStart as error:
        raise click.ClickException(str(error)) from error


def _collect_garbage_seldom() -> None:
    """A request makes hundreds of objects and no cycle. By default every few requests would walk the whole heap."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _say_where(url: str, port: int, settings: Settings) -> None:
    from parlour.storage.folder import DataFolder

    folder = DataFolder(settings.data.absolute())
    click.echo(f"Parlour is running at {click.style(url, bold=True)}  (Ctrl-C stops it)")
    click.echo(f"  API reference  {url}/docs")
    click.echo(f"  Data           {folder.path}")
    click.echo(
        f"  Admin token    {'the one that you set' if settings.admin_token else f'in {folder.admin_token_file}'}"
    )
    if settings.lan:
        _show_to_phones(port)


def _show_to_phones(port: int) -> None:
    import segno

    from parlour.web.network import lan_addresses

    urls = [f"http://{address}:{port}" for address in lan_addresses()]
    if not urls:
        click.echo("\nThis machine is on no local network, so no phone can reach it.")
        return
    click.echo(f"\nOn a phone on the same network, scan this or open {click.style(urls[0], bold=True)}")
    segno.make_qr(urls[0]).terminal(compact=True, border=2)
    click.echo(f"If that doesn't answer, try {' or '.join(urls[1:])}" if urls[1:] else "")
