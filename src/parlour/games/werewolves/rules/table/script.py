"""What the server calls, and for how long. Both follow from what everyone knows, so neither can show a secret."""

from typing import Final

from msgspec.structs import replace

from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.phases import calls_tonight
from parlour.games.werewolves.rules.table.state import Pace, is_public

_EVERY_CARD: Final = tuple(role.name for role in ROLES.values() for _ in range(role.min_in_game or 1))
_LISTING_ORDER: Final = {name: place for place, name in enumerate(ROLES)}
_LONGEST_BOT_PAUSE_MS: Final = 5000


def known_deck(village: Village) -> tuple[RoleName, ...] | None:
    """The cards that were shuffled, the thief's spare ones among them. None if the house rules hide them."""
    if village.options.repartition.is_hidden:
        return None
    cards = [player.original_role for player in village.players] + [card.role for card in village.cards]
    return tuple(sorted(cards, key=_LISTING_ORDER.__getitem__))


def calls_for_all(village: Village) -> tuple[Due, ...]:
    """Tonight's calls as they would be if every card were held by a living player with all his powers."""
    roles = [ROLES[name] for name in known_deck(village) or _EVERY_CARD]
    cast = tuple(Player(seat, "", one.name, one.side, one.name, one.side) for seat, one in enumerate(roles))
    imagined = replace(Village(village.options, cast), turn=village.turn)
    return tuple(due for due in calls_tonight(imagined) if not is_public(due))


def time_for(due: Due | None, pace: Pace) -> int:
    """In milliseconds."""
    if due is None or due.action == "choose-sign" or due.source in ("lovers", "charmed"):
        return pace.call_seconds * 500
    if due.source == "all":
        return pace.vote_seconds * 1000
    has_to_confer = due.source == "werewolves" or is_public(due)
    return pace.call_seconds * (2000 if has_to_confer else 1000)


def bot_pause(pace: Pace | None) -> int:
    """Bots wait a little, so that people can follow."""
    return min(pace.call_seconds * 250, _LONGEST_BOT_PAUSE_MS) if pace else _LONGEST_BOT_PAUSE_MS
