"""The game master's own cards. The rules only call them: he applies what they do by hand."""

from typing import Final

from msgspec.structs import replace

from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power
from parlour.games.werewolves.rules.model.names import Source
from parlour.games.werewolves.rules.model.village import Due, Village

CALL: Final = Power("house-card", "point", count=ONE_OR_NONE)


def calls_after(village: Village, source: Source) -> list[Due]:
    held = {player.house_card for player in village.living}
    cards = (index for index, card in enumerate(village.house_cards) if card.call_after == source and index in held)
    return [due for index in cards if (due := replace(CALL.due, house_card=index)) not in village.called]
