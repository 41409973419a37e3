"""How the admin's commands reach a server."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from platformdirs import user_data_path

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Server:
    url: str
    admin_token: str | None
    data: Path
    patience: float = 0
    """The seconds for which a server that is away is waited for."""

    def json(self, method: str, path: str, body: object = None, *, public: bool = False) -> Any:
        try:
            return json.loads(self.text(method, path, body, public=public) or "null")
        except ValueError:
            raise click.ClickException(f"What answers at {self.url} is not Parlour.") from None

    def text(self, method: str, path: str, body: object = None, *, public: bool = False) -> str:
        import asyncio

        from parlour.client import ParlourError, Refused, Unreachable
        from parlour.client._http import Connection

        async def send() -> bytes:
            connection = Connection(self.url, "/ctc", None if public else self._token(), self.patience)
            try:
                return await connection.send(method, path, body)
            finally:
                await connection.close()

        try:
            return asyncio.run(send()).decode()
        except Unreachable as error:
            raise click.ClickException(f"{error}. Start a server, or set --url.") from None
        except (ParlourError, ValueError) as error:
            if isinstance(error, Refused) and error.status in (401, 403):
                advice = "set PARLOUR_ADMIN_TOKEN or --admin-token"
                raise click.ClickException(f"That is not the admin token of {self.url}: {advice}.") from None
            raise click.ClickException(str(error)) from None

    def _token(self) -> str:
        if self.admin_token:
            return self.admin_token.strip()
        from parlour.storage.folder import DataFolder

        file = DataFolder(self.data).admin_token_file
        if urlsplit(self.url).hostname not in _THIS_MACHINE:  # this machine's secret is not for another's server
            raise click.ClickException("This takes the admin token: set PARLOUR_ADMIN_TOKEN or --admin-token.")
        try:
            return file.read_text(encoding="utf-8-sig").strip()
        except (OSError, UnicodeDecodeError):
            raise click.ClickException(f"No admin token in {file}: set PARLOUR_ADMIN_TOKEN or --data.") from None


def with_server(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that name a server, and that `Server` as its first argument."""

    def option(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
        return click.option(
            f"--{name}", envvar=f"PARLOUR_{name.upper().replace('-', '_')}", show_envvar=True, **details
        )

    @option("url", default="http://127.0.0.1:8000", show_default=True, metavar="URL", help="The server.")
    @option(
        "admin-token", metavar="TOKEN", help="By default, for a server on this machine, the one in its data folder."
    )
    @option("data", type=Path, default=user_data_path("parlour", appauthor=False), metavar="DIR", help="That folder.")
    @wraps(command)
    def run(url: str, admin_token: str | None, data: Path, **options: Any) -> None:
        if not url.startswith(("http://", "https://")):
            raise click.ClickException(f"The server's address must begin with http:// or https://, unlike {url!r}.")
        command(Server(url.rstrip("/"), admin_token, data), **options)

    return run
