"""Seating the players and dealing their cards."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.dealing.options import DealtVillage, Options
from parlour.games.werewolves.rules.model.names import RoleName, Seat
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.repeats import repeated
from parlour.games.werewolves.rules.model.village import Card, HouseCard
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.phases import calls_tonight

MIN_PLAYERS: Final = 4
MAX_PLAYERS: Final = 40
LONGEST_GROUP_NAME: Final = 30


class Entrant(Struct, frozen=True):
    name: str
    role: RoleName
    seat: Seat | None = None
    """Given for all, or for none: then they sit as listed."""
    group: str | None = None
    house_card: int | None = None


class Deal(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    spare_cards: tuple[Card, ...] = ()
    options: Options = Options()
    house_cards: tuple[HouseCard, ...] = ()


def spare_card(role: RoleName, recipient: RoleName) -> Card:
    return Card(role, ROLES[role].side, recipient=recipient)


def usual_spares(roles: Sequence[RoleName], given: Sequence[Card], options: Options) -> tuple[Card, ...]:
    """The given ones, and the usual ones for each role that needs some and has none."""
    cards = list(given)
    for name in dict.fromkeys(roles):
        if (spares := ROLES[name].spares) and all(card.recipient != name for card in given):
            taken = Counter([*roles, *(card.role for card in cards)])
            free = [role for role in spares.usual if taken[role] < ROLES[role].max_in_game]
            counts = spares.count(options)
            cards += [spare_card(role, name) for role in free[: counts[len(counts) // 2]]]
    return tuple(cards)


def in_two_halves(count: int) -> list[str]:
    """The groups of a table that has not named any."""
    return ["A" if seat < count // 2 else "B" for seat in range(count)]


def open_village(deal: Deal) -> DealtVillage:
    """The village on its first night, or a `Refusal`."""
    check_names([entrant.name for entrant in deal.entrants])
    seated = _seat(deal.entrants)
    dealt = Counter(entrant.role for entrant in seated)
    _check_roles(dealt)
    _check_spare_cards(deal, dealt)
    has_groups = any(ROLES[role].needs_groups for role in dealt)
    if has_groups:
        _check_groups([entrant.group for entrant in seated])
    village = DealtVillage(
        options=deal.options,
        players=tuple(_player(seat, entrant, has_groups) for seat, entrant in enumerate(seated)),
        cards=deal.spare_cards,
        house_cards=deal.house_cards,
    )
    return replace(village, calls=calls_tonight(village))


def deal_of(village: DealtVillage) -> Deal:
    """The deal that this village started from."""
    entrants = tuple(
        Entrant(player.name, player.original_role, group=player.group, house_card=player.original_house_card)
        for player in village.players
    )
    cards = tuple(replace(card, is_used=False) for card in village.cards)
    return Deal(entrants, cards, village.options, village.house_cards)


def check_names(names: Sequence[str]) -> None:
    if twice := repeated(names):
        raise Refusal(Reason.PLAYERS_NAME_NOT_UNIQUE, phrase("More than one player is called {name}.", name=twice[0]))


def _player(seat: Seat, entrant: Entrant, has_groups: bool) -> Player:
    role = ROLES[entrant.role]
    return Player(
        seat,
        entrant.name,
        role.name,
        role.side,
        role.name,
        role.side,
        is_face_up=role.starts_face_up,
        group=entrant.group if has_groups else None,
        house_card=entrant.house_card,
        original_house_card=entrant.house_card,
    )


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
    if strays := [card.recipient for card in deal.spare_cards if card.recipient not in dealt]:
        cause = phrase("Additional cards are for the {role}, and there is none.", role=strays[0])
        raise Refusal(Reason.ADDITIONAL_CARDS_NOT_ALLOWED, cause)
    every_card = dealt + Counter(card.role for card in deal.spare_cards)
    for name, spares in ((role.name, role.spares) for role in ROLES.values() if role.name in dealt and role.spares):
        cards, counts = [card.role for card in deal.spare_cards if card.recipient == name], spares.count(deal.options)
        if not cards:
            cause = phrase("The {role} needs additional cards to choose from.", role=name)
            raise Refusal(Reason.NEED_ADDITIONAL_CARDS_FOR_THIEF, cause)
        if len(cards) not in counts:
            wanted = "–".join(map(str, sorted({counts[0], counts[-1]})))
            cause = phrase(
                "The {role}'s additional cards must number {wanted}, not {count}.",
                role=name,
                wanted=wanted,
                count=len(cards),
            )
            raise Refusal(Reason.THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED, cause)
        for card in cards:
            if not (ROLES[card].can_be_spare and spares.allows(ROLES[card])):
                cause = phrase('The {role} can\'t have "{card}" as an additional card.', role=name, card=card)
                raise Refusal(Reason.FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF, cause)
            _check_maximum(card, every_card[card])


def _check_groups(groups: Sequence[str | None]) -> None:
    if not all(group and len(group) <= LONGEST_GROUP_NAME for group in groups):
        cause = phrase("With this deck every player needs a group of 1 to {most} characters.", most=LONGEST_GROUP_NAME)
        raise Refusal(Reason.BAD_GROUPS, cause)
    sizes = Counter(groups)
    if len(sizes) != 2 or min(sizes.values()) < 2:
        raise Refusal(Reason.BAD_GROUPS, "The players must make exactly two groups, of at least two each.")


def _check_maximum(role: RoleName, count: int) -> None:
    if count > (most := ROLES[role].max_in_game):
        raise Refusal(
            Reason.TOO_MUCH_PLAYERS_WITH_ROLE,
            phrase('A game has at most {most} "{role}", not {count}.', most=most, role=role, count=count),
        )
