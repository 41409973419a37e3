"""`parlour ctc teams`."""

import base64
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import click

from parlour.cli.columns import show_table
from parlour.cli.ctc_admin_server import Server, with_server

_LARGEST_FILE = 740_000  # what fits in a request once it is in base64

_tokens_option = click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="tokens.csv",
    show_default=True,
    help="The CSV of tokens. Other teams' rows in it are kept.",
)


@click.group()
def teams() -> None:
    """Make a class's teams, and look after their tokens."""


@teams.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--preview", is_flag=True, help="Show what is understood, and make nothing.")
@click.option("--team-column", "teamColumn", metavar="HEADING", help="The column of the teams.")
@click.option(
    "--player-column", "playerColumns", multiple=True, metavar="HEADING", help="Repeat it for a name in several parts."
)
@click.option("--team-prefix", "teamPrefix", metavar="TEXT", help="Only groups that begin so are teams.")
@click.option("--no-fill-down", is_flag=True, help="A blank team never stands for the one above.")
@_tokens_option
@with_server
def import_teams(server: Server, file: BinaryIO, out: Path, preview: bool, no_fill_down: bool, **reading: Any) -> None:
    """Make teams from a class list, and write their tokens to a CSV.

    FILE is an export of Moodle, Canvas or GitHub Classroom, any CSV or xlsx with a "Team" column and optionally a
    "Player" column, or a JSON list of {teamName, teamToken, uuid}. With any fault, nothing is made. A repeat
    only adds what is new.
    """
    if len(content := file.read(_LARGEST_FILE + 1)) > _LARGEST_FILE:
        raise click.ClickException(f"{file.name} is larger than {_LARGEST_FILE:,} bytes: keep only the list in it.")
    upload = {name: value for name, value in reading.items() if value} | {"file": base64.b64encode(content).decode()}
    if no_fill_down:
        upload["fillDown"] = False
    if preview:
        _show_preview(server.json("POST", "/admin/teams/preview", upload))
        return
    with _token_file(out) as to_write:
        done = server.json("POST", "/admin/teams", upload)
        to_write += done["teams"]
    click.echo(f"{_report(done)} The tokens are in {out}.")


def _show_preview(found: dict[str, Any]) -> None:
    if "teamColumn" in found:
        click.echo(
            f"Team column: {found['teamColumn']}. Player columns: {', '.join(found['playerColumns']) or 'none'}."
        )
    if found["teams"]:
        show_table(["Team", "Players"], [[team["teamName"], ", ".join(team["players"])] for team in found["teams"]])
    click.echo(f"{_report(found)} This is a preview: nothing was made.")
    if found["faults"]:
        raise click.ClickException("\n".join(found["faults"]))


def _report(done: dict[str, Any]) -> str:
    respelled = [f"{written} is {used}" for written, used in done["respelled"].items()]
    notices = [click.style(f"Check {notice}", fg="yellow") for notice in done.get("notices", ())]
    counts = (
        f"Teams in the list: {len(done['teams'])}. New teams: {done['newTeams']}. New players: {done['newPlayers']}."
    )
    return "\n".join([*respelled, *notices, counts])


@teams.command("list")
@with_server
def list_teams(server: Server) -> None:
    """List the teams."""
    found = server.json("GET", "/admin/teams")
    show_table(["Team", "Players", "Id"], [[team["teamName"], team["players"], team["uuid"]] for team in found])


@teams.command("reset-token")
@click.argument("team")
@_tokens_option
@with_server
def reset_token(server: Server, team: str, out: Path) -> None:
    """Give TEAM a new token, and write it to the CSV. The old one stops working at once."""
    with _token_file(out) as to_write:
        to_write.append(server.json("POST", f"/team/{_id_of(server, team)}/token"))
    click.echo(f"The new token of {team} is in {out}.")


@teams.command()
@click.argument("team")
@click.confirmation_option(prompt="Delete the team and its players?")
@with_server
def delete(server: Server, team: str) -> None:
    """Delete TEAM and its players. It forfeits its matches."""
    server.json("DELETE", f"/team/{_id_of(server, team)}")
    click.echo(f"{team} is deleted.")


def _id_of(server: Server, name: str) -> str:
    for team in server.json("GET", "/admin/teams"):
        if name in (team["teamName"], team["uuid"]):
            return str(team["uuid"])
    raise click.ClickException(f"No team is called {name!r}: see `parlour ctc teams list`.")


@contextmanager
def _token_file(path: Path) -> Iterator[list[dict[str, Any]]]:
    """Yields a list for teams, once it is sure that the file can be written. Then replaces the file in one step."""
    from parlour.games.capture.spreadsheet import TOKEN_COLUMNS, as_csv

    try:
        rows = _rows_in(path)
        # A temporary file is its owner's alone.
        handle, draft = tempfile.mkstemp(dir=path.resolve().parent, prefix=".tokens-")
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="") as file:
                to_write: list[dict[str, Any]] = []
                yield to_write
                for team in to_write:
                    _update(rows, team)
                file.write(as_csv(TOKEN_COLUMNS, rows.values()))
            Path(draft).replace(path.resolve())
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(f"Can't write the tokens to {path} ({error.strerror}): set --out.") from None


def _rows_in(path: Path) -> dict[str, list[str]]:
    """By the team's id, so that a namesake on another server keeps its row."""
    from parlour.games.capture.spreadsheet import TOKEN_COLUMNS, from_csv

    if not path.exists():
        return {}
    if path.is_file():
        header, *rows = from_csv(path.read_text(encoding="utf-8-sig", errors="replace")) or [list(TOKEN_COLUMNS)]
        if tuple(header) == TOKEN_COLUMNS and all(len(row) == len(header) for row in rows):
            return {row[2] or row[0]: row for row in rows}
    raise click.ClickException(f"{path} holds something other than tokens, and is left alone: set --out.")


def _update(rows: dict[str, list[str]], team: dict[str, Any]) -> None:
    name, uuid = team["teamName"], team["uuid"]
    rows[uuid] = [name, team.get("teamToken") or (rows[uuid][1] if uuid in rows else ""), uuid]
    if not rows[uuid][1]:
        click.echo(f"{name} keeps a token that can't be read back. If it is lost, use reset-token.", err=True)
