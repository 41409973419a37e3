from collections import Counter
from random import Random
from typing import get_args

import pytest

from parlour.games.werewolves.api.wire.words import RoleName
from parlour.games.werewolves.rules.dealing.deal import Deal, Entrant, open_village, spare_card
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.dealing.suggestion import Wishes, suggest_roles
from tests.games.werewolves.table import house_rules, refused

PLAIN = ["werewolf", "villager", "villager", "villager"]
WITH_THIEF = ["werewolf", "thief", "seer", "villager"]


def deal(roles=PLAIN, cards=(), seats=(None,) * 40, options=None):
    entrants = tuple(Entrant(f"P{number}", role, seats[number]) for number, role in enumerate(roles))
    return open_village(Deal(entrants, tuple(spare_card(role, "thief") for role in cards), house_rules(options or {})))


def test_every_role_has_a_card():
    assert tuple(ROLES) == get_args(RoleName)


def test_players_sit_by_position():
    assert [player.name for player in deal(seats=[2, 0, 3, 1]).players] == ["P1", "P3", "P0", "P2"]


def test_only_the_villager_villager_starts_revealed():
    assert [player.seat for player in deal([*PLAIN, "villager-villager"]).players if player.is_revealed] == [4]


def test_the_number_of_spare_cards_is_an_option():
    assert len(deal(WITH_THIEF, ["villager"] * 3, options={"thief": {"additionalCardsCount": 3}}).cards) == 3


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"seats": [0, 0, None, 9]}, "ALL_PLAYERS_POSITION_NOT_SET"),
        ({"seats": [0, 0, 1, 9]}, "PLAYERS_POSITION_NOT_UNIQUE"),
        ({"seats": [0, 1, 2, 4], "roles": ["villager"] * 4}, "PLAYER_POSITION_TOO_HIGH"),
        ({"roles": ["dog-wolf", "wild-child", "seer", "seer"]}, "NO_WEREWOLF_IN_GAME_COMPOSITION"),
        ({"roles": ["white-werewolf"] * 4}, "NO_VILLAGER_IN_GAME_COMPOSITION"),
        ({"roles": [*PLAIN, "three-brothers", *["two-sisters"] * 3]}, "SISTERS_MUST_BE_TWO"),
        ({"roles": [*PLAIN, "seer", "seer", "three-brothers"]}, "BROTHERS_MUST_BE_THREE"),
        ({"roles": [*WITH_THIEF, "seer"]}, "TOO_MUCH_PLAYERS_WITH_ROLE"),
        ({"cards": ["seer"]}, "ADDITIONAL_CARDS_NOT_ALLOWED"),
        ({"roles": WITH_THIEF}, "NEED_ADDITIONAL_CARDS_FOR_THIEF"),
        ({"roles": WITH_THIEF, "cards": ["two-sisters"]}, "THIEF_ADDITIONAL_CARDS_COUNT_NOT_RESPECTED"),
        ({"roles": WITH_THIEF, "cards": ["two-sisters", "seer"]}, "FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF"),
        ({"roles": WITH_THIEF, "cards": ["seer", "two-sisters"]}, "TOO_MUCH_PLAYERS_WITH_ROLE"),
        ({"roles": WITH_THIEF, "cards": ["witch", "witch"]}, "TOO_MUCH_PLAYERS_WITH_ROLE"),
    ],
)
def test_a_wrong_deal_is_refused_for_its_first_fault(asked, reason):
    with refused(reason):
        deal(**asked)


@pytest.mark.parametrize(
    ("sizes", "wolves"), [((4, 4), 1), ((5, 11), 2), ((12, 16), 3), ((17, 21), 4), ((22, 27), 5), ((28, 40), 6)]
)
def test_a_suggestion_is_a_valid_deal_with_wolves_to_suit_its_size(sizes, wolves):
    random = Random(1)
    for size in sizes * 30:
        wishes = Wishes(frozenset(), *(random.random() < 0.5 for _ in range(3)))
        roles = suggest_roles(size, wishes, random)
        village = deal(roles, ["villager"] * 2 if "thief" in roles else [])
        assert (len(village.players), len(village.side("werewolves"))) == (size, wolves)


def test_a_suggestion_follows_the_wishes():
    def seen(size, **wishes):
        return Counter(role for seed in range(100) for role in suggest_roles(size, Wishes(**wishes), Random(seed)))

    assert not seen(11).keys() & {"fox", "two-sisters", "big-bad-wolf", "villager"}
    assert {"fox", "two-sisters", "big-bad-wolf"} <= seen(11, respect_recommended_sizes=False).keys()
    assert "villager" in seen(11, prefer_powerful_villagers=False)
    assert "werewolf" not in seen(15)
    assert "werewolf" in seen(15, prefer_powerful_werewolves=False)
    assert seen(8, forbidden=frozenset(ROLES) - {"villager", "werewolf"}).keys() == {"villager", "werewolf"}
