"""On his first night he chooses his side for good, or chance does (option)."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Final

from parlour.core import EVERYONE, Event, Refusal
from parlour.games.werewolves.rules.model import reasons
from parlour.games.werewolves.rules.model.declarations import Power, Role, first_night_of
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Side
from parlour.games.werewolves.rules.model.notices import News, Telling
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Play, Record
from parlour.games.werewolves.rules.model.village import Village

_SIDES: Final[tuple[Side, ...]] = ("villagers", "werewolves")


class Reason(Enum):
    DOG_WOLF_MUST_CHOOSE_SIDE = auto()


class DogWolfOptions(RoleOptionGroup, frozen=True):
    is_chosen_side_revealed: bool = False  # told
    is_side_randomly_chosen: bool = False


class DogWolfChose(News, frozen=True):
    side: Side


def _check_side(village: Village, play: Play) -> None:
    is_drawn = village.options.of(DogWolfOptions).is_side_randomly_chosen
    if is_drawn and play.side is not None:
        raise Refusal(reasons.Reason.BAD_PLAY_ACTION_FOR_SIDE_CHOICE, "Chance chooses the dog-wolf's side.")
    if not is_drawn and play.side is None:
        raise Refusal(Reason.DOG_WOLF_MUST_CHOOSE_SIDE, 'The dog-wolf must choose "villagers" or "werewolves".')


def _join(draft: Draft, play: Play) -> None:
    draft.side = play.side or _SIDES[play.lot % len(_SIDES)]
    if draft.side == "werewolves":
        draft.join_the_wolves(draft.actors[0], by_own_card=True)
    else:
        draft.change_player(draft.actors[0], side=draft.side)


def _announce(village: Village, record: Record) -> Iterator[Telling]:
    if record.side and village.options.of(DogWolfOptions).is_chosen_side_revealed:
        yield Event(EVERYONE, DogWolfChose(record.side))


# A bot chooses by chance, or the table would always know.
CHOOSE_SIDE = Power(
    "dog-wolf",
    "choose-side",
    called_with="dog-wolf",
    wakes=first_night_of("dog-wolf"),
    takes="side",
    check=_check_side,
    effect=_join,
    tells_at_dawn=_announce,
)

ROLE = Role("dog-wolf", kind="ambiguous", options=DogWolfOptions, notices=(DogWolfChose,))
