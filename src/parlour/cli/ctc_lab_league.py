"""`parlour ctc lab league`."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from parlour.cli.columns import show_table
from parlour.cli.ctc_lab_options import HOUSE_TEAM, NETWORK, errors_in_one_line, game_options, page_language, printable
from parlour.cli.series import with_progress

if TYPE_CHECKING:
    from parlour.games.capture.lab.league.standings import Standing
    from parlour.games.capture.lab.sandbox import Sandbox


def _networks(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    names = [name for value in values for name in (NETWORK.choices if value == "all" else value.split(","))]
    return tuple(dict.fromkeys(NETWORK.convert(name.strip(), option, context) for name in names))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Where the site goes.")
@click.option(
    "--network",
    "networks",
    multiple=True,
    default=["calm"],
    show_default=True,
    callback=_networks,
    metavar="NAME",
    help=f"One of {', '.join(NETWORK.choices)}, or all. Give it again for more.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=4,
    show_default=True,
    metavar="N",
    help="For each two teams, on each network.",
)
@click.option("--house", type=HOUSE_TEAM, multiple=True, help="A house team that plays too. Give it again for more.")
@click.option("--against", type=HOUSE_TEAM, multiple=True, help="Teams play this house team, and not each other.")
@game_options
@click.option("--seed", type=int, metavar="S", help="Fixes every game's luck.  [default: a secret one for each pair]")
@click.option(
    "--sandbox",
    metavar="COMMAND",
    help="Runs each build and each player. {team} stands for the team's folder, and {mode} for rw or ro.  "
    "[default: bubblewrap]",
)
@click.option("--trust", is_flag=True, help="Run the teams' code with no sandbox, and with all your rights.")
@click.option(
    "--replays",
    type=click.IntRange(0),
    default=2,
    show_default=True,
    metavar="N",
    help="How many of those games get a page. The others can be downloaded.",
)
@page_language
def league(
    folder: Path,
    out: Path,
    networks: tuple[str, ...],
    games: int,
    house: tuple[str, ...],
    against: tuple[str, ...],
    jobs: int | None,
    seed: int | None,
    sandbox: str | None,
    trust: bool,
    replays: int,
    lang: str,
    **rules: Any,
) -> None:
    """Play every team in FOLDER against every other, and write a site.

    Each folder, .py file and .js file in FOLDER is a team. Run it again to go on after an interruption, or after a
    team has changed: it plays only the games that it lacks.

    \b
    Example:
      parlour ctc lab league submissions --out site --network calm --network storm --house elected
    """
    from parlour.games.capture.lab.game import Conditions
    from parlour.games.capture.lab.league import entries, playing, site
    from parlour.games.capture.lab.league.standings import standings
    from parlour.games.capture.lab.workers import workers

    if trust and sandbox is not None:
        raise click.UsageError("give either --sandbox or --trust")
    if out.resolve() == folder.resolve():
        raise click.UsageError("--out must not be the folder of the teams")
    house = tuple(dict.fromkeys(house + against))
    plan = playing.Plan(networks, games, Conditions(**rules), seed, tuple(f"house {name}" for name in against))
    with errors_in_one_line(), tempfile.TemporaryDirectory(prefix="parlour-league-") as scratch, workers(jobs) as pool:
        teams, others = entries.submissions(folder, out)
        for path in others:
            click.echo(printable(f"Left out {path.name}: a team is a folder, a .py file or a .js file."), err=True)
        if not teams or len(teams) + len(house) < 2:
            raise click.ClickException(f"a league takes two teams, and {folder} has {len(teams)}: see --house")
        box = _checked_sandbox(sandbox, trust, Path(scratch), [folder, *filter(Path.is_dir, teams.values())])
        with site.claim(out):
            entered = entries.enter(teams, house, Path(scratch))
            pairs = playing.schedule(entered, plan, out / "games")
            click.echo(f"Preparing {len(entered)} teams…", err=True)
            due = playing.prepare(pool, pairs, box)
            new = sum(pair.games for pair in due)
            kept = sum(pair.games for pair in pairs if not pair.is_forfeit) - new
            click.echo(f"Games to play: {new:,}. Played before: {kept:,}.", err=True)
            for _ in with_progress(playing.play_all(pool, due, plan, box), new):
                pass
            table = standings(entered, pairs)
            site.publish(pool, out, table, plan, replays, lang)
    _show(table)
    click.echo(f"\nThe site is {(out / 'index.html').resolve().as_uri()}, beside standings.csv and games.csv.")


def _checked_sandbox(command: str | None, trust: bool, scratch: Path, private: list[Path]) -> "Sandbox":
    from parlour.games.capture.lab import LabError, sandbox

    if trust:
        return sandbox.Trusted()
    is_ours = command in (None, "bubblewrap", "bwrap")
    box = sandbox.Bubblewrap() if is_ours else sandbox.Command(command or "")
    (scratch / "probe").mkdir()
    try:
        leaks = sandbox.leaks(box, scratch / "probe", private)
    except LabError as error:
        raise LabError(
            f"{error}\nName another with --sandbox, or use --trust to run the teams with your rights"
        ) from None
    if leaks and is_ours:
        raise LabError(f"players could {' and '.join(leaks)}: keep the teams outside /usr and Python's own folders")
    if leaks:
        click.echo(f"Warning: in this sandbox, players can {' and '.join(leaks)}.", err=True)
    return box


def _show(table: "list[Standing]") -> None:
    rows = [
        [
            *(one.rank, printable(one.entry.name), *map(one.record.number_of, ("win", "draw", "loss"))),
            one.record.total("crashes"),
            "{} ({} to {})".format(*one.rating) if one.rating else "-",
        ]
        for one in table
    ]
    show_table(["Rank", "Team", "Won", "Drawn", "Lost", "Crashes", "Rating (95% interval)"], rows)
    for one in table:
        if one.entry.problem:
            click.echo(printable(f"{one.entry.name} could not play: {one.entry.problem.splitlines()[0]}"))
