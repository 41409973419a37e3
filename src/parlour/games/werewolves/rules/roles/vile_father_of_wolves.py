"""Once in a game, he infects the pack's victim instead of eating him.

The victim joins the werewolves' side at once, whatever protects him, and keeps his powers.
Only an ancient with a life to spare resists: he is eaten instead, and the infection is spent.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Final

from parlour.core import Event, Refusal, phrase
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.declarations import Extra, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Powerless, Telling, Turned
from parlour.games.werewolves.rules.model.play import Play, Record
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.roles import ancient

NAME: Final = "vile-father-of-wolves"


class Reason(Enum):
    BAD_PLAY_ACTION_FOR_INFECTION = auto()
    TARGET_MUST_BE_EATEN_BY_WEREWOLVES = auto()
    ABSENT_VILE_FATHER_OF_WOLVES = auto()
    ONLY_ONE_INFECTION = auto()


def _check(village: Village, play: Play, _target: Player | None) -> None:
    if play.source != "werewolves":
        raise Refusal(Reason.TARGET_MUST_BE_EATEN_BY_WEREWOLVES, "Only the pack's victim can be infected.")
    father = village.player_with_power(NAME)
    if not father:
        raise Refusal(Reason.ABSENT_VILE_FATHER_OF_WOLVES, "The vile father of wolves is absent, dead or powerless.")
    if INFECT.name in father.spent:
        raise Refusal(Reason.ONLY_ONE_INFECTION, "The vile father of wolves has already used his infection.")


def _infect(draft: Draft, seat: Seat) -> bool:
    for father in draft.village.members(NAME):
        draft.spend(father.seat, INFECT.name)
    if ancient.has_a_spare_life(draft.village, draft.village.players[seat]):
        return False
    draft.join_the_wolves(seat, by_own_card=False)
    return True


def _turned(village: Village, record: Record) -> Iterator[Telling]:
    for target in record.targets:
        if record.players[target.seat].is_wolf and not village.players[target.seat].is_wolf:
            yield Event(only([target.seat]), Turned(village.turn))
            if record.players[target.seat].has("powerless") and not village.players[target.seat].has("powerless"):
                yield Event(only([target.seat]), Powerless(village.turn))


INFECT: Extra = Extra(
    "infect",
    "eat",
    is_for_a_target=True,
    misplaced=lambda action: Refusal(
        Reason.BAD_PLAY_ACTION_FOR_INFECTION, phrase('Nobody is infected during "{action}".', action=action)
    ),
    not_yours=lambda: Refusal(Reason.ABSENT_VILE_FATHER_OF_WOLVES, "Only the vile father of wolves can infect."),
    check=_check,
    effect=_infect,
    tells_at_dawn=_turned,
    # A recruit is worth more than a meal, but not always on the same night.
    is_wanted=lambda bot: bot.public.turn > 1 or bot.random.random() < 0.5,
)

ROLE = Role(NAME, side="werewolves", kind="werewolf", turns_players=True, recommended_min_players=12, extras=(INFECT,))
