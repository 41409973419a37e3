"""What the server calls, and for how long. Both follow from what everyone knows, so neither can show a secret."""

from typing import Final

from msgspec.structs import replace

from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Card, Due, Village
from parlour.games.werewolves.rules.order import POWERS
from parlour.games.werewolves.rules.phases import calls_tonight
from parlour.games.werewolves.rules.table import interludes
from parlour.games.werewolves.rules.table.state import Pace, is_public

_LISTING_ORDER: Final = {name: place for place, name in enumerate(ROLES)}
_LONGEST_BOT_PAUSE_MS: Final = 5000


@remembered
def known_deck(village: Village) -> tuple[RoleName, ...] | None:
    """The cards that were shuffled, the spare ones among them. None if the house rules hide them."""
    if village.options.repartition.is_hidden:
        return None
    cards = [player.original_role for player in village.players] + [card.role for card in village.cards]
    return tuple(sorted(cards, key=_LISTING_ORDER.__getitem__))


def known_house_cards(village: Village) -> tuple[tuple[str, RoleName], ...]:
    if not village.house_cards or village.options.repartition.is_hidden:
        return ()
    dealt = ((one.original_house_card, one.original_role) for one in village.players)
    return tuple(sorted((village.house_cards[index].name, role) for index, role in dealt if index is not None))


def cards_in_doubt(village: Village) -> list[Card]:
    """All that may be in the game, as far as everyone knows. A hidden deck shows only whether it has a further role."""
    dealt = [Card(player.original_role, player.original_side, recipient="") for player in village.players]
    if not village.options.repartition.is_hidden:
        return [*dealt, *(replace(card, is_used=False) for card in village.cards)]
    has_further = any(ROLES[card.role].is_further for card in (*dealt, *village.cards))
    roles = [role for role in ROLES.values() if has_further or not role.is_further]
    return [Card(role.name, role.side, recipient="") for role in roles for _ in range(role.min_in_game or 1)]


def imagined(village: Village) -> Village:
    """The village as it would be if every card were held by a living player with all his powers."""
    cards = cards_in_doubt(village)
    # Where cards change hands, any night may be a holder's first.
    movers = {card.role for card in cards if ROLES[card.role].changes_cards}
    is_any_new = any(not ROLES[role].spares for role in movers)
    cast = tuple(
        Player(
            seat,
            "",
            one.role,
            one.side,
            one.role,
            one.side,
            role_since=village.turn if is_any_new or one.recipient in movers else 1,
        )
        for seat, one in enumerate(cards)
    )
    spares = tuple(Card(role.name, role.side, recipient=role.name) for role in ROLES.values() if role.spares)
    # A call that is left out for want of a target would show that it has none.
    options = replace(village.options, roles=replace(village.options.roles, do_skip_call_if_no_target=False))
    return Village(options, cast, spares, village.turn)


def calls_for_all(village: Village) -> tuple[Due, ...]:
    return tuple(due for due in calls_tonight(imagined(village)) if not is_public(due))


def time_for(due: Due | None, village: Village, pace: Pace) -> int:
    """In milliseconds."""
    if due and interludes.is_interlude(due):
        return interludes.length_of(due, village, pace)
    if due is None or POWERS[due.source, due.action].is_brief:
        return pace.call_seconds * 500
    if due.source == "all":
        return pace.vote_seconds * 1000
    has_to_confer = due.source == "werewolves" or is_public(due)
    return pace.call_seconds * (2000 if has_to_confer else 1000)


def bot_pause(pace: Pace | None) -> int:
    """Bots wait a little, so that people can follow."""
    return min(pace.call_seconds * 250, _LONGEST_BOT_PAUSE_MS) if pace else _LONGEST_BOT_PAUSE_MS
