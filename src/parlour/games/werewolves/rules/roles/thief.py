"""On the first night he may swap his card for one of the spare ones, and has its role and side from then on.

If they are all on the werewolves' side, he must (option).
"""

from msgspec.structs import replace

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Power, Role, first_night
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village


def _check_card(village: Village, play: Play) -> None:
    if play.card is None:
        only_wolves = all(card.side == "werewolves" for card in village.cards)
        if only_wolves and village.options.roles.thief.must_choose_between_werewolves:
            raise Refusal(Reason.THIEF_MUST_STEAL, "Every card is on the werewolves' side, so the thief must take one.")
    elif play.card not in range(len(village.cards)):
        raise Refusal(Reason.CHOSEN_CARD_NOT_FOUND, "That card is not one of this game's additional cards.")


def _steal(draft: Draft, play: Play) -> None:
    if play.card is not None:
        cards = list(draft.village.cards)
        card = cards[play.card] = replace(cards[play.card], is_used=True)
        draft.change(cards=tuple(cards))
        draft.change_player(draft.actors[0], role=card.role, side=card.side)


CHOOSE_CARD = Power(
    "thief", "choose-card", called_with="thief", wakes=first_night, takes="card", check=_check_card, effect=_steal
)
ROLE = Role("thief", kind="ambiguous")
