"""She may peek while the wolves are awake. For that, the guard can't protect her (option); the witch still can."""

from random import Random

from parlour.core import Event, phrase
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.clues import Clue
from parlour.games.werewolves.rules.model.declarations import Aside, Role
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Secret, Telling
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village


class LittleGirlOptions(RoleOptionGroup, frozen=True):
    is_protected_by_guard: bool = False


class Glimpse(Secret, frozen=True):
    """A wolf is among these."""

    seats: tuple[Seat, ...]

    def clue(self) -> Clue:
        return Clue(self.seats, has_wolf=True)


def slips_past_the_guard(village: Village, player: Player) -> bool:
    return player.role == "little-girl" and not village.options.of(LittleGirlOptions).is_protected_by_guard


def _glimpse(village: Village, girl: Seat, random: Random) -> Telling:
    """Three names, of which one is a wolf's. More of them are, only when too few others are left."""
    others = [player for player in village.living if player.seat != girl]
    random.shuffle(others)
    others.sort(key=lambda player: player.is_wolf)
    seen = [others.pop(), *others[:2]]
    return Event(only([girl]), Glimpse(village.turn, tuple(sorted(player.seat for player in seen))))


PEEK = Aside("peek", during="werewolves", is_open_to=lambda girl: not girl.is_wolf, tells=_glimpse)

ROLE = Role(
    "little-girl",
    classic_from=14,
    options=LittleGirlOptions,
    aside=PEEK,
    notices=(Glimpse,),
    claim=phrase("I am the little girl"),
)
