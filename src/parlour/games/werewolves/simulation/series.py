"""Many games with one deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from parlour.core.local import BaseLocalMatch
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, open_village
from parlour.games.werewolves.rules.game import WEREWOLVES, Gathering
from parlour.games.werewolves.rules.model.names import RoleName, Winner
from parlour.games.werewolves.rules.model.options import Options
from parlour.games.werewolves.rules.model.village import Victory

Outcome: TypeAlias = Literal[Winner, "nobody"]

_USUAL_SPARE: Final[RoleName] = "villager"


class Deck(Struct, frozen=True):
    roles: tuple[RoleName, ...]
    spares: tuple[RoleName, ...] = ()
    options: Options = Options()

    @classmethod
    def of(cls, roles: Iterable[RoleName], spares: Sequence[RoleName] = (), options: Options | None = None) -> "Deck":
        """The same whatever the cards' order, or a `Refusal`. A thief without spare cards gets plain villagers."""
        roles, options = tuple(sorted(roles)), options or Options()
        if "thief" in roles and not spares:
            spares = [_USUAL_SPARE] * options.roles.thief.additional_cards_count
        deck = cls(roles, tuple(sorted(spares)), options)
        open_village(deck.deal())
        return deck

    def deal(self) -> Deal:
        entrants = tuple(Entrant(str(seat), role) for seat, role in enumerate(self.roles))
        return Deal(entrants, self.spares, self.options)


def bot_game(deal: Deal, seed: int | str) -> Victory:
    """One game with a bot in every seat. It has no pace, which would only add the calls that nobody answers."""
    seats = tuple(range(len(deal.entrants)))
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
