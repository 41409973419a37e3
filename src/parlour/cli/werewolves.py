"""`parlour werewolves`."""

from difflib import get_close_matches
from typing import TYPE_CHECKING

import click

from parlour.cli.series import series_options, show_wins, with_progress

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.model.names import RoleName


@click.group()
def werewolves() -> None:
    """Try out a deck of Werewolves."""


@werewolves.command()
@click.argument("roles", metavar="ROLE...", nargs=-1, required=True)
@series_options(games=1000)
def simulate(roles: tuple[str, ...], games: int, seed: int, as_json: bool) -> None:
    """Let bots play a deck, and count who wins.

    Name a ROLE for each player. The cards are shuffled for every game, and a thief's spare cards are two villagers.

    \b
    Example:
      parlour werewolves simulate werewolf werewolf seer witch hunter villager villager villager
    """
    from parlour.core import Refusal
    from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS
    from parlour.games.werewolves.simulation.series import Deck, outcomes, tally

    cards = [_role(name) for name in roles]
    if not MIN_PLAYERS <= len(cards) <= MAX_PLAYERS:
        raise click.ClickException(f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(cards)}.")
    try:
        deck = Deck.of(cards)
    except Refusal as refusal:
        raise click.ClickException(refusal.cause) from None
    show_wins(tally(with_progress(outcomes(deck, seed), games)), games, seed, as_json=as_json)


def _role(name: str) -> "RoleName":
    from parlour.games.werewolves.rules.dealing.deck import ROLES

    for role in ROLES:
        if role == name:
            return role
    close = get_close_matches(name.lower(), list(map(str, ROLES)), n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"The roles are {', '.join(ROLES)}."
    raise click.ClickException(f"No role is called {name!r}. {hint}")
