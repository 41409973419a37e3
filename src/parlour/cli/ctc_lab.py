"""`parlour ctc lab`: teams of processes that talk over a network that fails."""

import shlex
from pathlib import Path

import click

from parlour.cli.ctc_lab_league import league
from parlour.cli.ctc_lab_match import match
from parlour.cli.ctc_lab_options import HOUSE_TEAM, errors_in_one_line, page_language


@click.group(commands=[match, league])
def lab() -> None:
    """Play teams of processes, over a network that fails."""


@lab.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--language",
    type=click.Choice(["python", "javascript", "java", "go"], case_sensitive=False),
    default="python",
    show_default=True,
)
@click.option("--house", type=HOUSE_TEAM, help="Copy this house team instead, to read it or to change it.")
def new(folder: Path, language: str, house: str | None) -> None:
    """Write a small team that works, in a new FOLDER."""
    from parlour.games.capture.lab.teams import house_files, starter_files

    if house and language != "python":
        raise click.UsageError("the house teams are in Python")
    files = house_files(house) if house else starter_files(language)
    with errors_in_one_line():
        if folder.exists() and any(folder.iterdir()):
            raise click.ClickException(f"{folder} is not empty, and is left alone: choose another name")
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    player = folder / next(name for name in files if Path(name).stem.lower() == (house or "player"))
    team = shlex.quote(str(folder if folder.is_absolute() else f"./{folder}"))
    click.echo(f"Wrote a team that works. Its player is {player}: make it yours.")
    click.echo(f"  Play it    parlour ctc lab match {team} silent --replay game.json")
    click.echo("  Watch it   parlour ctc lab view game.json")


@lab.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--open/--no-open", "opens", default=True, help="With --no-open, only write the page.")
@page_language
def view(file: Path, opens: bool, lang: str) -> None:
    """Open a replay in the browser.

    This writes a page beside FILE, with .html added to its name. It needs no server and no other file, so you can send
    it to anyone.
    """
    import webbrowser

    from parlour.games.capture.replays.format import is_page, load, save

    page = file if is_page(file) else file.with_name(f"{file.name}.html")
    if page != file:
        with errors_in_one_line():
            save(load(file), page, lang)
    click.echo(address := page.resolve().as_uri())
    if opens:
        webbrowser.open(address)
