"""`parlour new-game`."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

_TEMPLATES = Path(__file__).parent / "new_game_files"
_LONGEST_NAME = 40


@click.command("new-game")
@click.argument("name")
def new_game(name: str) -> None:
    """Write a small working game, with a test, in a new folder NAME.

    NAME is lower-case words joined by dashes, such as odd-one-out.
    """
    folder, module = Path(name), name.replace("-", "_")
    _check(name, folder, module)
    words = {
        "name": name,
        "module": module,
        "title": name.replace("-", " ").capitalize(),
        "game": f"{name.title().replace('-', '')}Game",
    }
    templates = {
        "pyproject.toml": "pyproject.toml.in",
        "README.md": "README.md.in",
        f"{module}/__init__.py": "game.py.in",
        f"test_{module}.py": "test.py.in",
    }
    try:
        folder.mkdir()
        (folder / module).mkdir()
        for file, template in templates.items():
            text = Template((_TEMPLATES / template).read_text("utf-8")).substitute(words)
            (folder / file).write_text(text, "utf-8")
    except OSError as error:
        raise click.ClickException(f"can't write {error.filename or folder}: {error.strerror}") from error
    click.echo(f"Wrote a game that works. Its rules are in {folder / module / '__init__.py'}: make them yours.")
    click.echo(f"  Play it     parlour serve --game {name}")
    click.echo(f"  Test it     pytest {name}  (after pip install pytest)")
    click.echo(f"  Install it  pip install ./{name}")


def _check(name: str, folder: Path, module: str) -> None:
    if len(name) > _LONGEST_NAME or not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        rule = f"up to {_LONGEST_NAME} lower-case letters, digits and dashes between them, beginning with a letter"
        raise click.ClickException(f"{name!r} can't be a game's name: use {rule}, such as odd-one-out")
    if folder.exists():
        raise click.ClickException(f"{folder} exists, and is left alone: choose another name")

    from parlour.app import plugged_in, taken_names

    if name in taken_names() or name in [game.name for game in plugged_in(())]:
        raise click.ClickException(f"the name {name} is taken on this server: choose another")
    if keyword.iskeyword(module) or module in sys.stdlib_module_names or find_spec(module):
        raise click.ClickException(f"the name {module} is taken in Python: choose another, such as {name}-game")
