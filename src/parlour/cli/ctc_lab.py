"""`parlour ctc lab`: teams of processes that talk over a network that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

page_language = click.option(
    "--lang", type=click.Choice(["en", "fr"]), default="en", show_default=True, help="The language of the pages."
)


@click.group()
def lab() -> None:
    """Play teams of processes, over a network that fails."""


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


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    from parlour.games.capture.replays.format import BadReplay

    try:
        yield
    except BadReplay as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from None
