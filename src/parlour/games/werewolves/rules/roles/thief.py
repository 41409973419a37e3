"""On the first night he may swap his card for one of the spare ones, and has its role and side from then on.

If they are all on the werewolves' side, he must (option).
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from parlour.core import EVERYONE, Event, Refusal
from parlour.games.werewolves.rules.dealing.spares import cards_for, check_card
from parlour.games.werewolves.rules.model.declarations import Power, Role, Spares, first_night_of
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.notices import News, Telling
from parlour.games.werewolves.rules.model.options import HouseRules, OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Play, Record
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot


class Reason(Enum):
    THIEF_MUST_STEAL = auto()


class ThiefOptions(RoleOptionGroup, frozen=True):
    must_choose_between_werewolves: bool = True
    additional_cards_count: OneToFive = 2
    is_chosen_card_revealed: bool = False  # told


class ThiefChose(News, frozen=True):
    role: RoleName


def _check(village: Village, play: Play) -> None:
    check_card(village, play)
    sides = {card.side for card in cards_for(village, "thief").values()}
    if (
        play.card is None
        and sides == {"werewolves"}
        and village.options.of(ThiefOptions).must_choose_between_werewolves
    ):
        raise Refusal(Reason.THIEF_MUST_STEAL, "Every card is on the werewolves' side, so the thief must take one.")


def _steal(draft: Draft, play: Play) -> None:
    if play.card is not None:
        card = draft.use_card(play.card)
        draft.change_player(draft.actors[0], side=card.side)
        draft.hand_card(draft.actors[0], card.role)


def _announce(village: Village, record: Record) -> Iterator[Telling]:
    if record.card and village.options.of(ThiefOptions).is_chosen_card_revealed:
        yield Event(EVERYONE, ThiefChose(record.card[1].role))


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    """Any power is better than none."""
    cards = [card for card, role in ask.cards if role != "villager"] or [card for card, _ in ask.cards]
    return Choice(ask.action, card=bot.random.choice(cards) if cards else None)


def _count(options: HouseRules) -> range:
    count = options.of(ThiefOptions).additional_cards_count
    return range(count, count + 1)


CHOOSE_CARD = Power(
    "thief",
    "choose-card",
    called_with="thief",
    wakes=first_night_of("thief"),
    takes="card",
    check=_check,
    effect=_steal,
    tells_at_dawn=_announce,
    tactic=_tactic,
)

ROLE = Role(
    "thief",
    kind="ambiguous",
    spares=Spares(_count, allows=lambda role: not role.min_in_game, usual=("villager",) * 5),
    options=ThiefOptions,
    notices=(ThiefChose,),
)
