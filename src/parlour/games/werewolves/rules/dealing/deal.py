"""Seating the players and dealing their cards."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.options import Options
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.repeats import repeated
from parlour.games.werewolves.rules.model.village import Card, Village
from parlour.games.werewolves.rules.phases import calls_tonight

MIN_PLAYERS: Final = 4
MAX_PLAYERS: Final = 40


class Entrant(Struct, frozen=True):
    name: str
    role: RoleName
    seat: Seat | None = None
    """Given for all, or for none: then they sit as listed."""


class Deal(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    spare_cards: tuple[RoleName, ...] = ()
    options: Options = Options()


def open_village(deal: Deal) -> Village:
    """The village on its first night, or a `Refusal`."""
    check_names([entrant.name for entrant in deal.entrants])
    seated = _seat(deal.entrants)
    dealt = Counter(entrant.role for entrant in seated)
    _check_roles(dealt)
    _check_spare_cards(deal, dealt)
    village = Village(
        options=deal.options,
        players=tuple(_player(seat, entrant) for seat, entrant in enumerate(seated)),
        cards=tuple(Card(role, ROLES[role].side) for role in deal.spare_cards),
    )
    return replace(village, calls=calls_tonight(village))


def deal_of(village: Village) -> Deal:
    """The deal that this village started from."""
    entrants = tuple(Entrant(player.name, player.original_role) for player in village.players)
    return Deal(entrants, tuple(card.role for card in village.cards), village.options)


def check_names(names: Sequence[str]) -> None:
    if twice := repeated(names):
        raise Refusal(Reason.PLAYERS_NAME_NOT_UNIQUE, phrase("More than one player is called {name}.", name=twice[0]))


def _player(seat: Seat, entrant: Entrant) -> Player:
    role = ROLES[entrant.role]
    return Player(seat, entrant.name, role.name, role.side, role.name, role.side, is_face_up=role.starts_face_up)


def _seat(entrants: tuple[Entrant, ...]) -> Sequence[Entrant]:
    seats = [entrant.seat for entrant in entrants if entrant.seat is not None]
    if not seats:
        return entrants
    if len(seats) < len(entrants):
        raise Refusal(Reason.ALL_PLAYERS_POSITION_NOT_SET, "Give a position to every player, or to none.")
    if twice := repeated(seats):
        raise Refusal(
            Reason.PLAYERS_POSITION_NOT_UNIQUE,
            phrase("More than one player has position {position}.", position=twice[0]),
        )
    if max(seats) >= len(seats):
        raise Refusal(
            Reason.PLAYER_POSITION_TOO_HIGH,
            phrase("Positions at this table run from 0 to {seats}.", seats=len(seats) - 1),
        )
    return sorted(entrants, key=lambda entrant: entrant.seat or 0)


def _check_roles(dealt: Counter[RoleName]) -> None:
    roles = [role for role in ROLES.values() if role.name in dealt]
    sides = {role.side for role in roles}
    if "werewolves" not in sides:
        raise Refusal(Reason.NO_WEREWOLF_IN_GAME_COMPOSITION, "Nobody is on the werewolves' side.")
    if "villagers" not in sides:
        raise Refusal(Reason.NO_VILLAGER_IN_GAME_COMPOSITION, "Nobody is on the villagers' side.")
    for role in roles:
        if role.if_incomplete and dealt[role.name] != role.max_in_game:
            raise Refusal(
                role.if_incomplete,
                phrase(
                    '"{name}" takes {wanted} players, not {count}.',
                    name=role.name,
                    wanted=role.max_in_game,
                    count=dealt[role.name],
                ),
            )
    for role in roles:
        _check_maximum(role.name, dealt[role.name])


def _check_spare_cards(deal: Deal, dealt: Counter[RoleName]) -> None:
    cards, wanted = deal.spare_cards, deal.options.roles.thief.additional_cards_count
    if "thief" not in dealt:
        if cards:
            raise Refusal(Reason.ADDITIONAL_CARDS_NOT_ALLOWED, "Additional cards are for a thief, and there is none.")
        return
    if not cards:
        raise Refusal(Reason.NEED_ADDITIONAL_CARDS_FOR_THIEF, "The thief needs additional cards to choose from.")
    if len(cards) != wanted:
        raise Refusal(
            Reason.THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED,
            phrase("The thief's additional cards must number {wanted}, not {count}.", wanted=wanted, count=len(cards)),
        )
    for card in cards:
        if ROLES[card].min_in_game:
            raise Refusal(
                Reason.FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF, phrase('A thief alone can\'t be "{card}".', card=card)
            )
        _check_maximum(card, dealt[card] + cards.count(card))


def _check_maximum(role: RoleName, count: int) -> None:
    if count > (most := ROLES[role].max_in_game):
        raise Refusal(
            Reason.TOO_MUCH_PLAYERS_WITH_ROLE,
            phrase('A game has at most {most} "{role}", not {count}.', most=most, role=role, count=count),
        )
