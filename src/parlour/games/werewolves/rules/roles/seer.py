"""Each night, she looks at another player's card."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import EVERYONE, Event, Refusal, phrase
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.clues import CLEARED, UNMASKED, Clue
from parlour.games.werewolves.rules.model.declarations import Power, Role, gives
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side
from parlour.games.werewolves.rules.model.notices import News, Secret, Telling
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Record
from parlour.games.werewolves.rules.model.player import Attribute, Player
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    CANT_LOOK_AT_HERSELF = auto()


class SeerOptions(RoleOptionGroup, frozen=True):
    is_talkative: bool = True  # told
    can_see_roles: bool = True  # told


class Vision(Secret, frozen=True):
    seat: Seat
    side: Side
    role: RoleName | None = None
    house_card: str | None = None

    def clue(self) -> Clue:
        return Clue([self.seat], has_wolf=self.side == "werewolves")


class Rumour(News, frozen=True):
    """What a talkative seer saw, but not on whom. With a role, the side is only that card's own."""

    side: Side
    role: RoleName | None = None
    house_card: str | None = None


def _check_other(village: Village, player: Player) -> None:
    if player.role == "seer":
        raise Refusal(Reason.CANT_LOOK_AT_HERSELF, "The seer can't look at herself.")


def _vision(village: Village, record: Record) -> Vision:
    seen = village.players[record.targets[0].seat]
    if not village.options.of(SeerOptions).can_see_roles:
        return Vision(village.turn, seen.seat, seen.side)
    return Vision(village.turn, seen.seat, seen.side, seen.role, village.house_card_name(seen))


def _rumour(village: Village, record: Record) -> Iterator[Telling]:
    from parlour.games.werewolves.rules.order import ROLES  # which imports this file

    if village.options.of(SeerOptions).is_talkative:
        seen = _vision(village, record)  # the village hears the card or the side, never that the two differ
        yield Event(EVERYONE, Rumour(ROLES[seen.role].side if seen.role else seen.side, seen.role, seen.house_card))


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    return ask.at(bot.highest(ask.targets, [CLEARED if level >= UNMASKED else level for level in bot.suspicions()]))


LOOK = Power(
    "seer",
    "look",
    called_with="seer",
    check_target=_check_other,
    effect=gives(Attribute("seen", "seer", phases_left=1)),
    tells=lambda village, record: [Event(only(record.actors), _vision(village, record))],
    tells_at_dawn=_rumour,
    tactic=_tactic,
)

ROLE = Role(
    "seer",
    classic_from=0,
    options=SeerOptions,
    attributes=("seen",),
    notices=(Vision, Rumour),
    claim=phrase("I am the seer"),
)
