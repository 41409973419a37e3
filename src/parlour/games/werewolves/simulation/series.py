"""Many games with one deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.local import BaseLocalMatch
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, in_two_halves, open_village, usual_spares
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.game import WEREWOLVES, Gathering
from parlour.games.werewolves.rules.model.names import RoleName, Winner
from parlour.games.werewolves.rules.model.options import PhoneOptions
from parlour.games.werewolves.rules.model.village import Card, Victory

Outcome: TypeAlias = Winner
"""Or "nobody"."""


class Deck(Struct, frozen=True):
    roles: tuple[RoleName, ...]
    spares: tuple[Card, ...] = ()
    options: Options = Options()

    @classmethod
    def of(cls, roles: Iterable[RoleName], spares: Sequence[Card] = (), options: Options | None = None) -> "Deck":
        """The same whatever the cards' order, or a `Refusal`. A role without its spare cards gets the usual."""
        roles, options = tuple(sorted(roles)), options or Options()
        spares = sorted(usual_spares(roles, spares, options), key=lambda card: (card.recipient, card.role))
        deck = cls(roles, tuple(spares), options)
        open_village(deck.deal())
        return deck

    def deal(self) -> Deal:
        groups = in_two_halves(len(self.roles))
        entrants = tuple(Entrant(str(seat), role, group=groups[seat]) for seat, role in enumerate(self.roles))
        return Deal(entrants, self.spares, self.options)


def bot_game(deal: Deal, seed: int | str) -> Victory:
    """One game with a bot in every seat. It has no pace, which would only add the calls that nobody answers."""
    seats = tuple(range(len(deal.entrants)))
    deal = replace(deal, options=replace(deal.options, phones=PhoneOptions()))  # there is nobody to wait for
    match = BaseLocalMatch(WEREWOLVES, Gathering(deal, tuple(map(str, seats)), bots=seats), seed)
    while match.wait():
        pass
    assert match.state.village.victory, "bots answer until the game has ended"
    return match.state.village.victory


def outcomes(deck: Deck, seed: int) -> Iterator[Outcome]:
    """Game after game without end, each with the cards shuffled anew."""
    deal = deck.deal()
    for game in count():
        yield bot_game(deal, f"{seed} {game}").by or "nobody"


def tally(played: Iterable[Outcome]) -> dict[Outcome, int]:
    """The two sides always, then whoever else has won, the most frequent first."""
    wins: dict[Outcome, int] = {"villagers": 0, "werewolves": 0}
    wins.update(Counter(played).most_common())
    return wins
