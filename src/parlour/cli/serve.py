"""`parlour serve`."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from parlour.cli.addresses import proxy_networks, site_url
from parlour.cli.open_files import raise_open_files_limit
from parlour.cli.options import setting, storage_options
from parlour.settings import CannotStart, Settings


@click.command()
@setting("host", help="The address to listen on.")
@setting("port", type=click.IntRange(0, 65535), help="The port to listen on; 0 takes any that is free.")
@setting("lan", is_flag=True, help="Listen on the local network, whatever the host, and show a QR code for phones.")
@storage_options
@setting("workers", type=click.IntRange(1, 64), help="How many processes serve. More than one needs --database.")
@setting("admin_token", metavar="TOKEN", help="The admin's secret. Without it, one is made and kept with the data.")
@setting("rate_limits", type=click.BOOL, default="on", metavar="on|off", help="Limit the calls from each address.")
@setting("access_log", is_flag=True, help="Log each request, by its route's pattern.")
@setting(
    "trusted_proxies",
    type=proxy_networks,
    default="",
    metavar="ADDRESSES",
    help="The addresses or networks, with commas, whose X-Forwarded-For and X-Forwarded-Proto count.",
)
@setting("public_url", type=site_url, metavar="URL", help="The address to put in links and QR codes.")
@setting(
    "guest_days", type=click.IntRange(0, 36500), help="Delete a guest's game this long after its last move; 0 never."
)
@setting("ctc_team_size", type=click.IntRange(1, 100), help="The most players in a Capture the Code team.")
@setting(
    "game",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A game's file or folder, to serve beside those that are installed. It can be repeated.",
)
def serve(**options: Any) -> None:
    """Run the server until Ctrl-C."""
    from parlour.server import listen, local_url
    from parlour.supervisor import supervise
    from parlour.web.ops.logs import start_logging

    settings = Settings(**options)
    if settings.workers > 1 and not settings.database:
        raise click.ClickException("SQLite serves one process: give --database postgresql://… or leave out --workers")
    start_logging()
    raise_open_files_limit()
    try:
        with listen(settings) as listener, suppress(KeyboardInterrupt):
            greet = partial(_say_where, local_url(listener), listener.getsockname()[1], settings)
            if settings.workers == 1:
                # uvicorn raises the signal again once it has stopped. By default that would end the process with the
                # database still open, and leave SQLite's WAL behind.
                signal.signal(signal.SIGTERM, signal.default_int_handler)
                _run_node(settings, listener, greet)
            else:
                supervise(_run_node, settings, listener, greet)
    except CannotStart as error:
        raise click.ClickException(str(error)) from error


def _run_node(settings: Settings, listener: socket.socket, on_ready: Callable[[list[str]], None]) -> None:
    from parlour.server import open_server
    from parlour.web.ops.logs import start_logging

    start_logging()
    with open_server(settings, listener) as server:
        _collect_garbage_seldom()
        # By default a busy thread keeps the interpreter for 5 ms, and a round's end waits that long many times over.
        sys.setswitchinterval(0.0005)
        server.serve_until_stopped(partial(on_ready, server.application.plugins))


def _collect_garbage_seldom() -> None:
    """A request makes hundreds of objects and no cycle. By default every few requests would walk the whole heap."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _say_where(url: str, port: int, settings: Settings, plugins: list[str]) -> None:
    from parlour.storage.folder import DataFolder
    from parlour.storage.postgres import postgres_url, without_secrets

    folder = DataFolder(settings.data.absolute())
    click.echo(f"Parlour is running at {click.style(url, bold=True)}  (Ctrl-C stops it)")
    click.echo(f"  API reference  {url}/docs")
    data = without_secrets(postgres_url(settings.database)) if settings.database else folder.path
    click.echo(f"  Data           {data}{f'  ({settings.workers} workers)' if settings.workers > 1 else ''}")
    click.echo(
        f"  Admin token    {'the one that you set' if settings.admin_token else f'in {folder.admin_token_file}'}"
    )
    if plugins:
        click.echo(f"  Plugged in     {', '.join(plugins)}")
    if settings.lan:
        _show_to_phones(port)


def _show_to_phones(port: int) -> None:
    import segno

    from parlour.web.http.network import lan_addresses

    urls = [f"http://{address}:{port}" for address in lan_addresses()]
    if not urls:
        click.echo("\nThis machine is on no local network, so no phone can reach it.")
        return
    click.echo(f"\nOn a phone on the same network, scan this or open {click.style(urls[0], bold=True)}")
    segno.make_qr(urls[0]).terminal(compact=True, border=2)
    click.echo(f"If that doesn't answer, try {' or '.join(urls[1:])}" if urls[1:] else "")
