"""`parlour match`."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, redirect_stdout
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from parlour.cli.agent_options import AGENTS_HELP, agent_options
from parlour.cli.columns import show_table
from parlour.cli.series import with_progress

if TYPE_CHECKING:
    from parlour.agents.language_model import Endpoint
    from parlour.series.plan import GameResult, Plan


def _json_object(_context: click.Context, _option: click.Parameter, text: str) -> dict[str, Any]:
    try:
        options = json.loads(text)
    except ValueError as error:
        raise click.BadParameter(f"it is not JSON: {error}") from None
    if not isinstance(options, dict):
        raise click.BadParameter('it must be a JSON object, such as {"rounds": 50}')
    return options


@click.command(epilog=AGENTS_HELP)
@click.argument("game")
@click.argument("agents", metavar="AGENT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10**7),
    default=100,
    show_default=True,
    metavar="N",
    help="How many. In a game for one, how many each.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="S", help="The same seed gives the same result."
)
@click.option("--seats", type=click.IntRange(1, 100), metavar="N", help="How many sit at the table.")
@click.option("--options", default="{}", callback=_json_object, metavar="JSON", help="The game's own.")
@click.option("--role", metavar="ROLE", help="Give each agent in turn every seat that has this role.")
@click.option(
    "--others", default="bot", show_default=True, metavar="AGENT", help="With --role, who has the other seats."
)
@click.option(
    "--turns",
    type=click.IntRange(0, 100),
    metavar="N",
    help="Speaking turns in a debate.  [default: 1, or 0 if only `random` and `bot` play]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write transcripts there.")
@click.option("--jobs", type=click.IntRange(1, 61), metavar="N", help="Games at a time.  [default: one for each core]")
@agent_options
def match(
    game: str,
    agents: tuple[str, ...],
    games: int,
    seed: int,
    seats: int | None,
    options: dict[str, Any],
    role: str | None,
    others: str,
    turns: int | None,
    as_json: bool,
    out: Path | None,
    jobs: int | None,
    seconds: float,
    model: str | None,
    base_url: str | None,
    api_key: str | None,
) -> None:
    """Let agents play a series with no server, and compare them.

    GAME is werewolves, capture-the-code, minesweeper, an installed game, or the path of one. The agents take the seats
    in turn, and each deal is played again until every agent has had every seat. After Ctrl-C, the same command goes on.

    \b
    Example:
      parlour match werewolves my_agent.py bot --games 200 --out results
    """
    from parlour.agents.catalogue import UnknownGame, find_game, usual_seats, with_debate
    from parlour.agents.language_model import Endpoint
    from parlour.agents.loading import BUILT_IN
    from parlour.client import ParlourError
    from parlour.kit import BadOptions
    from parlour.series.plan import Plan

    try:
        with redirect_stdout(sys.stderr):  # an agent's file may print
            found = find_game(game)
            if found.max_seats == 1:
                agents = agents if "bot" in agents else (*agents, "bot")
                games *= len(agents)
            if turns is None:
                turns = 0 if BUILT_IN.keys() >= {*agents, others} else 1
            seats = seats or usual_seats(found, options, len(agents))
            plan = Plan(
                game,
                agents,
                seats,
                with_debate(found, options) if turns else options,
                seed,
                turns,
                seconds,
                role,
                others,
            )
            endpoint = Endpoint(model, base_url, api_key, seconds)
            summary = _play(plan, found.name, endpoint, games, out, jobs or min(os.cpu_count() or 1, 61))
    except (ParlourError, UnknownGame, BadOptions, OSError) as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("\nStopped. The same command goes on from here.", err=True)
        sys.exit(130)
    if as_json:
        click.echo(json.dumps(summary))
    else:
        _show(summary)
    if out:
        click.echo(f"To read the games, open {out / 'index.html'}", err=True)


def _play(plan: "Plan", name: str, endpoint: "Endpoint", games: int, out: Path | None, jobs: int) -> dict[str, Any]:
    from parlour.series.pool import on_all_cores
    from parlour.series.progress import Progress
    from parlour.series.summary import summary
    from parlour.series.transcript import write_index
    from parlour.series.worker import Worker

    worker = Worker(plan, endpoint, out)
    progress = Progress((plan, version("parlour"), worker.versions), out)
    played = {number: one for number, one in progress.read().items() if number < games and not one.had_an_agent_down}
    if played:
        click.echo(f"{len(played):,} of {games:,} games have already been played.", err=True)
    left = [number for number in range(games) if number not in played]
    with closing(on_all_cores(plan, endpoint, out, left, jobs)) as coming:
        every = chain(played.values(), with_progress(progress.noting(coming), games, len(played)))
        results = sorted(_showing_first_faults(worker.labels, every), key=lambda result: result.number)
    progress.finish()
    summed = summary(plan, name, worker.labels, results)
    if out:
        write_index(out, summed, results)
    return summed


def _showing_first_faults(labels: Sequence[str], results: Iterable["GameResult"]) -> Iterator["GameResult"]:
    """As they come, so that nobody waits for a whole series to hear of a wrong key."""
    shown: set[tuple[int, str]] = set()
    for result in results:
        for seat in result.seats:
            for kind, cause in seat.first_faults.items():
                if (seat.agent, kind) not in shown:
                    shown.add((seat.agent, kind))
                    click.echo(f"{labels[seat.agent]} lost a move in game {result.number + 1}: {cause}", err=True)
        yield result


def _show(summary: dict[str, Any]) -> None:
    def cells(one: dict[str, Any]) -> list[object]:
        shares = [f"{one['rate']:6.1%}", "{:.1%} to {:.1%}".format(*one["interval"])] if one["seats"] else ["", ""]
        return [one["seats"], one["wins"], *shares]

    agents, figures = summary["agents"], ["Seats", "Wins", "  Rate", "95% interval"]
    faults = ("illegal", "errors", "timeouts")
    rows = [[one["name"], *cells(one), one["moves"], *(one[kind] for kind in faults)] for one in agents]
    show_table(["Agent", *figures, "Moves", *map(str.title, faults)], rows)
    for title in ("Side", "Role"):
        names = sorted({name for one in agents for name in one[f"by{title}"]})
        rows = [
            [name, one["name"], *cells(its)] for name in names for one in agents if (its := one[f"by{title}"].get(name))
        ]
        if rows:
            click.echo()
            show_table([title, "Agent", *figures], rows)
    click.echo()
    for one in agents:
        if gap := one.get("againstFirst"):
            low, high = (100 * end for end in gap["interval"])
            points = f"{100 * gap['difference']:+.1f} points ({low:+.1f} to {high:+.1f})"
            click.echo(f"On the same deals, {one['name']} is {points} from {agents[0]['name']}.")
        if tokens := one.get("tokens"):
            click.echo(f"{one['name']} read {tokens['input']:,} tokens and wrote {tokens['output']:,}.")
    click.echo(
        f"{summary['games']:,} games of {summary['game']}, with --seats {summary['seats']} --seed {summary['seed']}"
    )
