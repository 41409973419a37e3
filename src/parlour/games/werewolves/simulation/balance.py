"""How even a deck is, and a search for one that is. Both take about as long whatever the table's size."""

from itertools import islice
from random import Random
from typing import Final

from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.suggestion import Wishes, suggest_roles
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.simulation.series import Deck, Outcome, outcomes, tally

_CANDIDATES: Final = 8


def estimate(deck: Deck) -> dict[Outcome, int]:
    """The wins in a series that is always the same for one deck."""
    return tally(islice(outcomes(deck, seed=0), _affordable_games(len(deck.roles))))


def balanced_roles(players: int, seed: int) -> list[RoleName]:
    """The most even of a few random decks. After each round of games, the more lopsided half drops out."""
    random = Random(seed)
    decks = [Deck.of(_candidate(players, random)) for _ in range(_CANDIDATES)]
    played: dict[Deck, list[Outcome]] = {deck: [] for deck in decks}
    while len(decks) > 1:
        for deck in decks:
            played[deck] += islice(
                outcomes(deck, random.getrandbits(32)), _affordable_games(players) // 2 // len(decks)
            )
        decks = sorted(decks, key=lambda deck: -_evenness(played[deck]))[: len(decks) // 2]
    return list(decks[0].roles)


def _candidate(players: int, random: Random) -> list[RoleName]:
    """From half the usual number of wolves to one more: nothing else moves the balance as much."""
    roles = suggest_roles(players, Wishes(prefer_powerful_werewolves=random.random() < 0.5), random)
    pack = [seat for seat, role in enumerate(roles) if ROLES[role].side == "werewolves"]
    change = random.randint(-(len(pack) // 2), 1)
    for seat in pack[: max(-change, 0)]:
        roles[seat] = "villager"
    folk = [role for role in roles if ROLES[role].kind == "villager" and not ROLES[role].min_in_game]
    if change > 0 and len(folk) > 1:
        roles[roles.index(random.choice(folk))] = "werewolf"
    return roles


def _evenness(played: list[Outcome]) -> float:
    """The weaker side's share, which also falls when a lone role wins too often."""
    return min(played.count("villagers"), played.count("werewolves")) / len(played)


def _affordable_games(players: int) -> int:
    """A game's cost grows faster than the square of its players."""
    return max(32, min(400, 20_000 // players**2))
