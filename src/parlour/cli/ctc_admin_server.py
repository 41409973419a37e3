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

    def json(self, method: str, path: str, body: object = None, *, public: bool = False) -> Any:
        try:
            return json.loads(self.text(method, path, body, public=public) or "null")
        except ValueError:
            raise click.ClickException(f"What answers at {self.url} is not Parlour.") from None

    def text(self, method: str, path: str, body: object = None, *, public: bool = False) -> str:
        from http.client import HTTPException
        from urllib.error import HTTPError
        from urllib.request import Request, urlopen

        try:
            request = Request(f"{self.url}/ctc{path}", None if body is None else json.dumps(body).encode())
            request.method = method
            if not public:
                request.add_unredirected_header("Authorization", f"token {self._token()}")
            with urlopen(request, timeout=60) as answer:
                return str(answer.read().decode())
        except HTTPError as error:
            raise click.ClickException(self._refusal(error.code, error.read())) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise click.ClickException(f"No server answers at {self.url} ({cause}): start one, or set --url.") from None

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

    def _refusal(self, status: int, body: bytes) -> str:
        if status in (401, 403):
            return f"That is not the admin token of {self.url}: set PARLOUR_ADMIN_TOKEN or --admin-token."
        try:
            return str(json.loads(body)["error"])
        except (ValueError, KeyError, TypeError):
            return f"{self.url} answered {status}: is it the address of a Parlour server?"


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


def show_table(header: list[str], rows: list[list[Any]]) -> None:
    """Numbers to the right, and text to the left."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(header, *rows, strict=True)]
    sides = [">" if isinstance(cell, int) else "<" for cell in (rows or [header])[0]]
    for row in (header, *rows):
        line = "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True))
        click.secho(line.rstrip(), bold=row is header)
