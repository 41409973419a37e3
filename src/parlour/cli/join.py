"""`parlour join`."""

import asyncio
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Final

import click

from parlour.cli.agent_options import AGENTS_HELP, agent_options

if TYPE_CHECKING:
    from parlour.agents.loading import Loaded
    from parlour.client.tables import SeatClient
    from parlour.kit.guide import Guide

_LINK: Final = re.compile(r"(?P<url>https?://.+)/play/(?P<game>[^/]+)/(join/[^/?#]+/?([?#].*)?|seat#(?P<token>\w+))")
_SECONDS_TO_ARRIVE: Final = 5
_SECONDS_FOR_A_RESTART: Final = 3600
_MOST_NAMESAKES: Final = 100


@click.command(epilog=AGENTS_HELP)
@click.argument("url")
@click.argument("agent")
@click.option("--name", metavar="NAME", help="What it is called at the table.  [default: the agent's]")
@click.option(
    "--game", "path", metavar="PATH", help="A game that is not installed here, for its own bot and its words."
)
@click.option(
    "--turns",
    type=click.IntRange(1, 100),
    default=1,
    show_default=True,
    metavar="N",
    help="How often it speaks in a debate.",
)
@agent_options
def join(
    url: str,
    agent: str,
    name: str | None,
    path: str | None,
    turns: int,
    seconds: float,
    model: str | None,
    base_url: str | None,
    api_key: str | None,
) -> None:
    """Seat an agent at a live table.

    URL is the table's join link, or a seat's link from a handover. The agent runs here, and plays game after game until
    the table closes or you press Ctrl-C. It waits up to an hour for a server that restarts.
    """
    from parlour.agents.catalogue import UnknownGame
    from parlour.agents.language_model import Endpoint
    from parlour.agents.loading import load_agent
    from parlour.client import ParlourError, Unauthorized

    if not (link := _LINK.fullmatch(url.strip())):
        raise click.BadParameter(
            "it must be a link such as http://127.0.0.1:8000/play/werewolves/join/BCDFG", param_hint="URL"
        )
    try:
        loaded = load_agent(agent, Endpoint(model, base_url, api_key, seconds))
        with suppress(KeyboardInterrupt):
            asyncio.run(_attend(link, loaded, name, path, turns, seconds))
    except Unauthorized:
        raise click.ClickException("Its seat has been handed over or taken away.") from None
    except (ParlourError, UnknownGame, ValueError) as error:
        raise click.ClickException(str(error)) from None


async def _attend(
    link: re.Match[str], agent: "Loaded", name: str | None, path: str | None, turns: int, seconds: float
) -> None:
    from parlour.agents.online import OnlinePlayer
    from parlour.client import ParlourError
    from parlour.client.tables import SeatClient

    guide = await _guide(link["url"], link["game"], path)
    if agent.label == "bot" and not guide.has_bot:
        raise ParlourError(f"`bot` needs the game {guide.name} here: install it, or give its path with --game")
    token = link["token"] or await _take_a_seat(link[0], agent.label, name)
    async with SeatClient(link["url"], token, patience=_SECONDS_FOR_A_RESTART) as seat:
        try:
            await OnlinePlayer(seat, guide, agent.make, turns, seconds, click.echo).play()
            click.echo("The table has closed.")
        except asyncio.CancelledError:
            await _leave(seat, f"{link['url']}/play/{link['game']}/seat#{token}")
            raise


async def _guide(url: str, name: str, path: str | None) -> "Guide":
    from parlour.agents.catalogue import UnknownGame, find_game, find_installed, guide_for
    from parlour.client.tables import TableClient
    from parlour.kit.guide import Guide

    if game := find_game(path) if path else find_installed(name):
        if game.name != name:
            raise UnknownGame(f"this table plays {name}, and not {game.name}")
        return guide_for(game)
    async with TableClient(url, patience=_SECONDS_TO_ARRIVE) as server:
        return Guide(name, next((one.description for one in await server.games() if one.name == name), ""))


async def _take_a_seat(link: str, label: str, name: str | None) -> str:
    """Unless a name was given, one that is taken gets a number."""
    from parlour.client import Refused
    from parlour.client.tables import SeatClient

    usual = label.rpartition("/")[2][:26]
    names = [name] if name else [usual, *(f"{usual} {number}" for number in range(2, _MOST_NAMESAKES + 1))]
    while True:
        try:
            async with await SeatClient.join(link, names[0], can_wait=True, patience=_SECONDS_TO_ARRIVE) as seat:
                click.echo(f"Joined as {names[0]}.")
                return seat.token
        except Refused as refusal:
            names.pop(0)
            if refusal.code != "name-taken" or not names:
                raise


async def _leave(seat: "SeatClient", link: str) -> None:
    from parlour.client import ParlourError

    try:
        await asyncio.wait_for(seat.leave(), _SECONDS_TO_ARRIVE)
        click.echo("It has left the table.")
    except (ParlourError, TimeoutError):
        click.echo(f"It still has its seat. To go on, give `parlour join` this secret link: {link}")
