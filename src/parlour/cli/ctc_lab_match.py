"""`parlour ctc lab match`."""

import shlex
import textwrap
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from parlour.cli.columns import show_table
from parlour.cli.ctc_lab_options import NETWORK, errors_in_one_line, game_options, page_language, printable
from parlour.cli.series import series_options, show_wins, with_progress

if TYPE_CHECKING:
    from parlour.games.capture.lab.results import Result, Trouble


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--network", type=NETWORK, default="calm", show_default=True, help="The faults that both teams get.")
@series_options(games=2)
@game_options
@click.option(
    "--replay",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Save the first game that A lost, or else the first. A name that ends in .html gets a page.",
)
@page_language
def match(
    a: str, b: str, games: int, seed: int, as_json: bool, jobs: int | None, replay: Path | None, lang: str, **rules: Any
) -> None:
    """Play two teams against each other.

    A and B are folders with a team.toml, .py or .js files, or house teams: silent, leader or elected. Their code runs
    with your rights. Games come in pairs, on one seed with the kick-off swapped.

    \b
    Example:
      parlour ctc lab match my-team leader --network lossy --games 20 --replay game.json
    """
    from parlour.games.capture.lab.game import Conditions
    from parlour.games.capture.lab.series import pair_up, series
    from parlour.games.capture.lab.teams import find_team
    from parlour.games.capture.lab.workers import workers
    from parlour.games.capture.replays.format import Replay, save

    if replay and not replay.parent.is_dir():
        raise click.ClickException(f"there is no folder {replay.parent} to save the replay in")
    results: list[Result] = []
    with errors_in_one_line(), workers(jobs) as pool:
        pairing = pair_up(pool, find_team(a), find_team(b), Conditions(**rules))
        saved, content = 0, b""
        for result, encoded in with_progress(series(pool, pairing, seed, games, replays=bool(replay)), games):
            if not results or (result.winner == 1 and results[saved].winner != 1):
                saved, content = len(results), encoded
            results.append(result)
        if replay:
            save(msgspec.json.decode(content, type=Replay), replay, lang)

    summary: dict[str, Any] = _summary(results) | {"network": rules["network"], "seed": seed}
    if as_json:
        click.echo(msgspec.json.encode(summary | ({"replay": {"file": str(replay), "game": saved}} if replay else {})))
        return
    _show(summary, (f"A: {a}", f"B: {b}"))
    if replay:
        score = " to ".join(map(str, summary["scores"][saved]))
        click.echo(f"\nSaved game {saved + 1}, which ended {score}: parlour ctc lab view {shlex.quote(str(replay))}")


def _summary(results: "list[Result]") -> dict[str, Any]:
    wins = Counter(result.winner for result in results)
    teams = []
    for sides in zip(*(result.sides for result in results), strict=True):
        tallies = [msgspec.structs.asdict(side.tally) for side in sides]
        teams.append(
            {count: sum(tally[count] for tally in tallies) for count in tallies[0]}
            | {
                "firstCrash": next((side.first_crash for side in sides if side.first_crash), None),
                "firstRefusal": next((side.first_refusal for side in sides if side.first_refusal), None),
            }
        )
    scores = [[side.score for side in result.sides] for result in results]
    return {"games": len(results), "wins": [wins[0], wins[1]], "draws": wins[None], "scores": scores, "teams": teams}


def _show(summary: dict[str, Any], names: tuple[str, str]) -> None:
    games, counts = summary["games"], ("sent", "lost", "late", "refused", "crashes", "killed")
    points = [sum(scores) for scores in zip(*summary["scores"], strict=True)]
    show_table(
        ["In all games", "Points", "Messages", "Lost", "Late", "Refusals", "Crashes", "Killed"],
        [
            [name, total, *map(team.get, counts)]
            for name, total, team in zip(names, points, summary["teams"], strict=True)
        ],
    )
    click.echo()
    show_wins(
        dict(zip(names, summary["wins"], strict=True)) | {"Draw": summary["draws"]},
        games,
        summary["seed"],
        as_json=False,
    )
    for name, team in zip(names, summary["teams"], strict=True):
        _show_trouble(f"First crash of {name}", team["firstCrash"], " ")
        _show_trouble(f"First refusal of {name}", team["firstRefusal"], " was told: ")


def _show_trouble(heading: str, trouble: "Trouble | None", joint: str) -> None:
    if trouble:
        click.secho(f"\n{heading}", bold=True)
        click.echo(printable(f"In round {trouble.round}, {trouble.player}{joint}{trouble.text}."))
        if trouble.stderr:
            click.echo(printable(textwrap.indent(trouble.stderr, "  ")))
