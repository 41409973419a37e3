"""The spare cards that a role chooses from."""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Card, Village


def cards_for(village: Village, role: RoleName) -> dict[int, Card]:
    """Those that are still there, by their index."""
    return {index: card for index, card in enumerate(village.cards) if card.recipient == role and not card.is_used}


def check_card(village: Village, play: Play) -> None:
    if play.card is not None and play.card not in cards_for(village, play.source):
        raise Refusal(Reason.CHOSEN_CARD_NOT_FOUND, "That card is not one of this game's additional cards.")
