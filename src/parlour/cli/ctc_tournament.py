"""`parlour ctc tournament`."""

import json
import sys
import time
from dataclasses import replace
from statistics import median_high
from typing import Any, TextIO

import click

from parlour.cli.columns import show_table
from parlour.cli.ctc_admin_server import Server, with_server

_POLL_SECONDS = 0.5
_RESTART_SECONDS = 300
_COLUMNS = {
    "#": "rank",
    "Team": "teamName",
    "Points": "points",
    "Won": "won",
    "Drawn": "drawn",
    "Lost": "lost",
    "Forfeits": "forfeits",
    "For": "scored",
    "Against": "conceded",
    "Actions": "countedActions",
}

_which = click.argument("which", metavar="[TOURNAMENT]", required=False)


@click.group()
def tournament() -> None:
    """Start, follow and export tournaments.

    TOURNAMENT is a name, or the start of an id. Without it, the newest is meant.
    """


@tournament.command()
@click.argument("teams", metavar="[TEAM]...", nargs=-1)
@click.option("--name", help="What the arena calls it.")
@click.option("--format", type=click.Choice(["round-robin", "knockout"]), help="[default: round-robin]")
@click.option("--house", "houseBots", multiple=True, metavar="BOT", help="Enter a house bot. Can be repeated.")
@click.option("--rounds", type=int, help="In a match.  [default: 100]")
@click.option("--round-millis", "roundMillis", type=int, help="The length of a round.  [default: 1000]")
@click.option("--team-size", "teamSize", type=int, help="Players a side.  [default: as the smallest team]")
@click.option("--check-in-seconds", "checkInSeconds", type=int, help="The wait for a team.  [default: 30]")
@click.option("--matches-at-once", "matchesAtOnce", type=int, help="[default: 8]")
@click.option("--legs", type=int, help="Matches for each pair, with their scores added up.  [default: 1]")
@click.option("--sealed/--unsealed", default=True, help="Hide actions until their round ends.  [default: sealed]")
@click.option("--follow", is_flag=True, help="Print each result as it comes, then the standings.")
@click.option("--yes", is_flag=True, help="Don't ask, even if one team makes most others leave players out.")
@with_server
def start(server: Server, follow: bool, yes: bool, **plan: Any) -> None:
    """Start a tournament of these teams, or of all.

    In a knockout, name the best seed first. "house cover" among the teams seeds that house bot.
    """
    if plan["teamSize"] is None:
        plan["teamSize"] = _agreed_size(server, plan["teams"], may_ask=not yes and sys.stdin.isatty())
    uuid = server.json("PUT", "/tournament", {key: value for key, value in plan.items() if value not in (None, ())})
    click.echo(f"Started. Watch it at {server.url}/play/capture-the-code/tournaments/{uuid}")
    if follow:
        _show_standings(_follow(server, uuid))


@tournament.command("list")
@with_server
def list_tournaments(server: Server) -> None:
    """List the tournaments, oldest first."""
    found = server.json("GET", "/tournament", public=True)
    fields = ("name", "format", "status", "uuid")
    show_table(["Name", "Format", "Status", "Id"], [[one[field] for field in fields] for one in found])


@tournament.command()
@_which
@click.option("--follow", is_flag=True, help="First print each result as it comes, until the end.")
@with_server
def standings(server: Server, which: str | None, follow: bool) -> None:
    """Show the standings."""
    uuid = _find(server, which)["uuid"]
    _show_standings(_follow(server, uuid) if follow else _read(server, uuid))


@tournament.command()
@_which
@with_server
def cancel(server: Server, which: str | None) -> None:
    """Cancel a tournament. Its results so far are kept."""
    found = _find(server, which)
    server.json("DELETE", f"/tournament/{found['uuid']}")
    click.echo(f"{found['name']} is canceled.")


@tournament.command()
@click.argument("what", type=click.Choice(["standings", "results"]))
@_which
@click.option("--json", "as_json", is_flag=True, help="JSON and not CSV, as for a FILE that ends in .json.")
@click.option("--out", "-o", type=click.File("w", lazy=True), default="-", metavar="FILE", help="[default: print it]")
@with_server
def export(server: Server, what: str, which: str | None, as_json: bool, out: TextIO) -> None:
    """Export the standings or the results."""
    uuid = _find(server, which)["uuid"]
    if as_json or getattr(out, "name", "").endswith(".json"):
        lines = [json.dumps(_read(server, uuid)["matches" if what == "results" else what], indent=2)]
    else:
        lines = server.text("GET", f"/tournament/{uuid}/{what}.csv", public=True).splitlines()
    out.write("\n".join(lines) + "\n")


def _agreed_size(server: Server, names: tuple[str, ...], *, may_ask: bool) -> int | None:
    """It is sent with the plan, so a team that shrinks meanwhile gets the start refused, and changes nothing."""
    entered = [team for team in server.json("GET", "/admin/teams") if not names or team["teamName"] in names]
    sizes: dict[str, int] = {team["teamName"]: team["players"] for team in entered if team["players"]}
    if not sizes:
        return None
    size, largest = min(sizes.values()), max(sizes.values())
    if size == largest:
        click.echo(f"Players a side: {size}.")
        return size
    smallest = ", ".join(name for name, count in sizes.items() if count == size)
    click.echo(f"Players a side: {size}, set by {smallest}. Other teams have up to {largest}.")
    if may_ask and size < median_high(sizes.values()):
        click.confirm("Start all the same?", abort=True)
    return size


def _find(server: Server, which: str | None) -> Any:
    every = server.json("GET", "/tournament", public=True)
    named = [one for one in every if one["name"] == which]
    found = named or [one for one in every if one["uuid"].startswith(which or "")]
    if not found:
        raise click.ClickException(f"No tournament is called {which!r}." if which else "There is no tournament yet.")
    if which and len(found) > 1:
        raise click.ClickException(f"{len(found)} tournaments fit {which!r}: take an id from `tournament list`.")
    return found[-1]


def _read(server: Server, uuid: str) -> Any:
    return server.json("GET", f"/tournament/{uuid}", public=True)


def _follow(server: Server, uuid: str) -> Any:
    server = replace(server, patience=_RESTART_SECONDS)  # the tournament outlasts a restart, so this should too
    told: set[int] = set()
    while True:
        latest = _read(server, uuid)
        for number, match in enumerate(latest["matches"]):
            if (
                number not in told
                and match["status"] == "over"
                and ("uuid" in match or match["decidedBy"] == "forfeit")
            ):
                told.add(number)
                verdict = f"{match['winner']} wins by " if "winner" in match else ""
                score = f"{match['teamA']} {match['scoreTeamA']}-{match['scoreTeamB']} {match['teamB']}"
                legs = [f"{leg['scoreTeamA']}-{leg['scoreTeamB']}" for leg in match.get("legs", ())]
                score += f" ({', '.join(legs)})" if len(legs) > 1 else ""
                click.echo(f"{score}: {verdict}{match['decidedBy'].replace('-', ' ')}")
        if latest["status"] != "running":
            return latest
        time.sleep(_POLL_SECONDS)


def _show_standings(details: Any) -> None:
    click.echo(f"{details['name']} ({details['format']}) is {details['status']}.")
    # A knockout is not ranked by points, so they would only seem out of order.
    columns = {
        title: field for title, field in _COLUMNS.items() if (field, details["format"]) != ("points", "knockout")
    }
    show_table(list(columns), [[row[field] for field in columns.values()] for row in details["standings"]])
