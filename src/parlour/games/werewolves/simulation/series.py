"""Many games with one deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from random import Random
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, open_village
from parlour.games.werewolves.rules.model.names import RoleName, Winner
from parlour.games.werewolves.rules.model.options import Options
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.simulation.bot_game import Bot, BotGame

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
        deck.dealt(roles)
        return deck

    def dealt(self, seating: Iterable[RoleName]) -> Village:
        entrants = tuple([Entrant(str(seat), role) for seat, role in enumerate(seating)])
        return open_village(Deal(entrants, self.spares, self.options))


def outcomes(deck: Deck, seed: int, bot: Bot = bots.choose) -> Iterator[Outcome]:
    """Game after game without end, each with the cards shuffled anew."""
    for game in count():
        random = Random(f"{seed} {game}")
        village = deck.dealt(random.sample(deck.roles, len(deck.roles)))
        yield BotGame(village, bot, random).play_out().by or "nobody"


def tally(played: Iterable[Outcome]) -> dict[Outcome, int]:
    """The two sides always, then whoever else has won, the most frequent first."""
    wins: dict[Outcome, int] = {"villagers": 0, "werewolves": 0}
    wins.update(Counter(played).most_common())
    return wins
