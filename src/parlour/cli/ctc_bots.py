"""`parlour ctc play` and `parlour ctc match`: the commands for students."""

import json
import random
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from operator import sub
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, cast

import click

from parlour.cli.series import series_options, show_wins, with_progress

if TYPE_CHECKING:
    from parlour.client.capture import Ground, MatchReport, Settings, Team, TeamClient
    from parlour.games.capture.simulation import Contender

HOUSE_BOTS = ("random", "grabber", "passer", "cover", "shield", "champion")
USUAL_TEAM_SIZE = 5

_SCORES_SHOWN = 10
_ROUNDS = click.IntRange(1, 10_000)
_PLAYERS = click.IntRange(1, 100)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--url", envvar="PARLOUR_URL", default="http://127.0.0.1:8000", show_default=True, show_envvar=True)
@click.option("--token", envvar="PARLOUR_TEAM_TOKEN", required=True, show_envvar=True, help="Your team's token.")
@click.option("--against", metavar="BOT|TEAM", help=f"Challenge a team, or a house bot: {', '.join(HOUSE_BOTS)}.")
@click.option("--train", is_flag=True, help="Play a training, with no opponent and no clock.")
@click.option("--open", "host", is_flag=True, help="Open a competition, and wait for a team to join.")
@click.option("--join", metavar="TEAM|ID", help="Join a team's open competition, or play one of yours by its id.")
@click.option(
    "--players", type=_PLAYERS, metavar="N", help=f"Add players up to N.  [default: {USUAL_TEAM_SIZE} if you have none]"
)
@click.option("--processes", is_flag=True, help="Run each player in a process of his own.")
@click.option("--rounds", type=_ROUNDS, metavar="N", help="For a match that you start.  [default: 100]")
@click.option("--round-millis", type=click.IntRange(20, 60_000), metavar="MS", help="Likewise.  [default: 1000]")
@click.option("--sealed", is_flag=True, help="Likewise: hide actions until their round ends, as contests do.")
def play(
    file: Path, url: str, token: str, rounds: int | None, round_millis: int | None, sealed: bool, **how: Any
) -> None:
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
    if sealed and not (how["against"] or how["host"]):
        raise click.UsageError("--sealed goes with --against or --open.")
    settings = Settings(rounds=rounds, round_millis=round_millis, sealed=sealed or None)
    try:
        # A mistyped address should be told at once, and a restart in mid-match sat out.
        greeter, client = (TeamClient(url, token.strip(), patience=seconds) for seconds in (2, 300))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    with _errors_in_one_line():
        asyncio.run(_play(greeter, client, file, settings, **how))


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
            if ground := await _chosen_ground(client, team, settings, **choice):
                _show(await runner.play(ground), team)
                return
            if not (await client.next_match()).tournament:
                click.echo("Waiting for a tournament. To play at once, use --against grabber.")
            async for report in runner.play_tournament():
                _show(report, await client.team())
            click.echo("Your team has no match left.")


async def _chosen_ground(
    client: "TeamClient",
    team: "Team",
    settings: "Settings",
    *,
    against: str | None,
    train: bool,
    host: bool,
    join: str | None,
) -> "Ground | None":
    from parlour.client import ParlourError

    if join and re.fullmatch("[0-9a-f-]{36}", join.lower()):  # longer than any team's name
        return _announced(await client.join(join.lower()))
    if rival := join or (against not in HOUSE_BOTS and against):
        # Two teams that challenge each other should meet, and not both wait.
        guests = (team.name, None) if join else (team.name,)
        for one in reversed(await client.competitions()):
            if one.team_a == rival and one.team_b in guests and one.status == "open" and not one.tournament:
                terms = f"It has the settings of {rival}: {one.rounds} rounds of {one.round_millis} ms."
                return _announced(await client.join(one.id), terms, _sealing(one.sealed))
        if join:
            raise ParlourError(f"{join!r} is neither a team with an open competition nor a competition's id")
    if train:
        return _announced(await client.open_training(settings))
    if not (against or host):
        return None
    ground = await (client.challenge(against, settings) if against else client.open_competition(settings))
    waits = (
        [] if against in HOUSE_BOTS else [f"It starts when {against or 'another team'} runs with --join {team.name}."]
    )
    return _announced(ground, *waits, _sealing(bool(settings.sealed)))


def _sealing(sealed: bool) -> str:
    if sealed:
        return "It is sealed, as contests are."
    return "It is unsealed, unlike a contest: OBSERVE shows this round's actions. Whoever opens it can add --sealed."


def _announced(ground: "Ground", *more: str) -> "Ground":
    click.echo("\n".join([f"Playing {ground.kind} {ground.id}.", *more]))
    return ground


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
@click.option(
    "--replay",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Save A's worst game: as a page if FILE ends in .html, or else for `ctc lab view`.",
)
def match(a: str, b: str, games: int, seed: int, as_json: bool, players: int, rounds: int, replay: Path | None) -> None:
    """Play two bots against each other, with no server.

    A and B are files, or house bots: random, grabber, passer, cover, shield or champion.

    \b
    Example:
      parlour ctc match my_bot.py passer --games 50
    """
    from parlour.games.capture import simulation
    from parlour.games.capture.replays.format import replay_of, save

    if replay and not replay.resolve().parent.is_dir():
        raise click.ClickException(f"Can't save the replay: there is no folder {replay.parent}.")
    random.seed(seed)  # for the bots that use the module and not their own source
    scores: list[tuple[int, int]] = []
    worst = 0
    with _errors_in_one_line(), redirect_stdout(sys.stderr):  # what bots print stays out of the result
        played = simulation.games((_contender(a), _contender(b)), seed, size=players, rounds=rounds)
        for number, game in enumerate(with_progress(played, games)):
            scores.append(simulation.scores(game))
            if not number or sub(*scores[number]) < sub(*scores[worst]):
                worst, worst_game = number, game
    _show_series(a, b, scores, seed, as_json=as_json)
    if replay:
        names = dict(zip(simulation.TEAM_IDS, (Path(a).stem, Path(b).stem), strict=True))
        try:
            save(replay_of(worst_game, names), replay)
        except OSError as error:
            raise click.ClickException(f"Can't save the replay in {replay}: {error.strerror}.") from None
        told = f"A's worst game, number {worst + 1}, ended {scores[worst][0]}-{scores[worst][1]}."
        click.echo(f"{told} Watch it with: parlour ctc lab view {shlex.quote(str(replay))}", err=as_json)


def _show_series(a: str, b: str, scores: list[tuple[int, int]], seed: int, *, as_json: bool) -> None:
    games = len(scores)
    won, lost = sum(one > other for one, other in scores), sum(one < other for one, other in scores)
    if as_json:
        click.echo(json.dumps({"games": games, "wins": [won, lost], "draws": games - won - lost, "scores": scores}))
        return
    show_wins({f"A: {a}": won, f"B: {b}": lost, "Draw": games - won - lost}, games, seed, as_json=False)
    ours, theirs = map(fmean, zip(*scores, strict=True))
    first = ", ".join(f"{one}-{other}" for one, other in scores[:_SCORES_SHOWN]) + ", …" * (games > _SCORES_SHOWN)
    click.echo(f"Mean score: A {ours:.1f}, B {theirs:.1f}. Scores: {first}")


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
