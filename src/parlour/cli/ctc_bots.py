"""`parlour ctc play` and `parlour ctc match`: the commands for students."""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from parlour.cli.series import series_options, show_wins, with_progress

if TYPE_CHECKING:
    from parlour.client.capture import Ground, MatchReport, Settings, Team, TeamClient
    from parlour.games.capture.simulation import Contender

HOUSE_BOTS = ("random", "grabber", "passer", "cover", "shield")
USUAL_TEAM_SIZE = 5

_ROUNDS = click.IntRange(1, 10_000)
_PLAYERS = click.IntRange(1, 100)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--url", envvar="PARLOUR_URL", default="http://127.0.0.1:8000", show_default=True, show_envvar=True)
@click.option("--token", envvar="PARLOUR_TEAM_TOKEN", required=True, show_envvar=True, help="Your team's token.")
@click.option("--against", type=click.Choice(HOUSE_BOTS), help="Challenge a house bot.")
@click.option("--train", is_flag=True, help="Play a training, with no opponent and no clock.")
@click.option("--open", "host", is_flag=True, help="Open a competition, and wait for a team to join.")
@click.option("--join", metavar="TEAM|ID", help="Join a team's open competition, or play one of yours by its id.")
@click.option(
    "--players", type=_PLAYERS, metavar="N", help=f"Add players up to N.  [default: {USUAL_TEAM_SIZE} if you have none]"
)
@click.option("--processes", is_flag=True, help="Run each player in a process of his own.")
@click.option("--rounds", type=_ROUNDS, metavar="N", help="For a match that you start.  [default: 100]")
@click.option("--round-millis", type=click.IntRange(20, 60_000), metavar="MS", help="Likewise.  [default: 1000]")
def play(file: Path, url: str, token: str, rounds: int | None, round_millis: int | None, **how: Any) -> None:
    """Play on a server with the bot in FILE.

    Unless you choose a match, it plays your team's tournament matches as they come, and waits for a tournament
    if there is none yet.

    \b
    Example:
      parlour ctc play my_bot.py --token $TOKEN --against grabber --round-millis 100
    """
    import asyncio

    from parlour.client.capture import Settings, TeamClient

    if sum(bool(how[choice]) for choice in ("against", "train", "host", "join")) > 1:
        raise click.UsageError("Choose one of --against, --train, --open and --join.")
    if (rounds or round_millis) and not (how["against"] or how["train"] or how["host"]):
        raise click.UsageError("--rounds and --round-millis go with --against, --train or --open.")
    try:
        # A mistyped address should be told at once, and a restart in mid-match sat out.
        greeter, client = (TeamClient(url, token.strip(), patience=seconds) for seconds in (2, 300))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    with _errors_in_one_line():
        asyncio.run(_play(greeter, client, file, Settings(rounds=rounds, round_millis=round_millis), **how))


async def _play(
    greeter: "TeamClient",
    client: "TeamClient",
    file: Path,
    settings: "Settings",
    *,
    players: int | None,
    processes: bool,
    **choice: Any,
) -> None:
    from parlour.client.capture import Runner

    runner = Runner(client, file, processes=processes)
    async with greeter, client:
        members = (await greeter.team()).members
        team = await client.ensure_players(players or len(members) or USUAL_TEAM_SIZE)
        click.echo(f"Team {team.name}, players: {len(team.members)}.")
        async with runner:
            if ground := await _chosen_ground(client, settings, **choice):
                waits = f" It starts when another team runs with --join {team.name}." if choice["host"] else ""
                click.echo(f"Playing {ground.kind} {ground.id}.{waits}")
                _show(await runner.play(ground), team)
                return
            if not (await client.next_match()).tournament:
                click.echo("Waiting for a tournament. To play at once, use --against grabber.")
            async for report in runner.play_tournament():
                _show(report, await client.team())
            click.echo("Your team has no match left.")


async def _chosen_ground(
    client: "TeamClient", settings: "Settings", *, against: str | None, train: bool, host: bool, join: str | None
) -> "Ground | None":
    from parlour.client import ParlourError

    if against:
        return await client.challenge(against, settings)
    if train:
        return await client.open_training(settings)
    if host:
        return await client.open_competition(settings)
    if not join:
        return None
    if re.fullmatch("[0-9a-f-]{36}", join.lower()):  # longer than any team's name
        return await client.join(join.lower())
    for one in reversed(await client.competitions()):
        if one.team_a == join and one.status == "open" and not one.tournament:
            return await client.join(one.id)
    raise ParlourError(f"{join!r} is neither a team with an open competition nor a competition's id")


def _show(report: "MatchReport", team: "Team") -> None:
    if report.team_a == report.team_b:
        click.secho(f"\n{report.team_a} held the flag in {report.score_team_a} of {report.round} rounds.", bold=True)
    else:
        score = f"{report.team_a} {report.score_team_a}, {report.team_b or 'nobody'} {report.score_team_b}"
        early = f" It ended after {report.round} of {report.max_round} rounds." * (report.round < report.max_round)
        outcome = f"{report.winner} wins" if report.winner else "no winner" if early else "a draw"
        if early and report.winner:
            outcome += " by forfeit"
        click.secho(f"\n{score}: {outcome}.{early}", bold=True)
    if not report.players:
        return
    names = {member.id: member.name for member in team.members}
    rows = [
        *((names.get(player, "(deleted)"), tally) for player, tally in report.players.items()),
        ("All", report.total),
    ]
    width = max(len("Player"), *(len(name) for name, _ in rows))
    click.echo(f"{'Player':{width}}  Counted     Late  Refused  Missing  Time left (median, least)")
    for name, tally in rows:
        counts = "".join(f"{count:9}" for count in (tally.counted, tally.late, tally.refused, tally.missing))
        timed = tally.median_millis_left is not None
        spare = f"{tally.median_millis_left} ms, {tally.least_millis_left} ms" if timed else "-"
        click.echo(f"{name:{width}}{counts}  {spare}")
    for reason, count in report.reasons.items():
        click.echo(f"Refused {count}×: {reason}")


@click.command()
@click.argument("a")
@click.argument("b")
@series_options(games=100)
@click.option("--players", type=_PLAYERS, default=USUAL_TEAM_SIZE, show_default=True, metavar="N", help="On each team.")
@click.option("--rounds", type=_ROUNDS, default=100, show_default=True, metavar="N", help="In each game.")
def match(a: str, b: str, games: int, seed: int, as_json: bool, players: int, rounds: int) -> None:
    """Play two bots against each other, with no server.

    A and B are files, or house bots: random, grabber, passer, cover or shield.

    \b
    Example:
      parlour ctc match my_bot.py passer --games 50
    """
    from parlour.games.capture.simulation import winners

    random.seed(seed)  # for the bots that use the module and not their own source
    with _errors_in_one_line(), redirect_stdout(sys.stderr):  # what bots print stays out of the result
        results = winners((_contender(a), _contender(b)), seed, size=players, rounds=rounds)
        wins = Counter(with_progress(results, games))
    if as_json:
        click.echo(json.dumps({"games": games, "wins": [wins[0], wins[1]], "draws": wins[None]}))
    else:
        show_wins({f"A: {a}": wins[0], f"B: {b}": wins[1], "Draw": wins[None]}, games, seed, as_json=False)


def _contender(name: str) -> "Contender":
    from parlour.client.capture._loading import load_bot

    if name in HOUSE_BOTS:
        return cast("Contender", name)
    if not (Path(name).suffix or Path(name).exists()):
        raise click.ClickException(f"{name!r} is neither a file nor a house bot ({', '.join(HOUSE_BOTS)})")
    return load_bot(Path(name))


@contextmanager
def _errors_in_one_line() -> Iterator[None]:
    from parlour.client import ParlourError

    try:
        yield
    except ParlourError as error:
        raise click.ClickException(str(error)) from None
