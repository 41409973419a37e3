"""The prejudiced manipulator, who wants the other group dead."""

import pytest

from tests.games.werewolves.client import Master, error_of, players
from tests.games.werewolves.table import Table, villagers

ROLE = "prejudiced-manipulator"


def divided(options=None, wolf="werewolf"):
    return Table(options, first_group=("v1", "v2"), him=ROLE, wolf=wolf, **villagers(5))


def test_he_wins_alone_when_the_other_group_is_dead():
    assert divided().wolves_eat("v1").executes("v2").won == (ROLE, {"him"})


def test_he_is_judged_before_the_village_and_otherwise_shares_its_fate():
    table = Table(first_group=("v1", "wolf"), him=ROLE, wolf="werewolf", **villagers(3))
    assert table.wolves_eat("v1").executes("wolf").won == (ROLE, {"him"})
    by, winners = divided().wolves_eat("v1").executes("wolf").won
    assert (by, "him" in winners) == ("villagers", True)


@pytest.mark.parametrize("is_powerless", [True, False])
def test_infection_costs_him_his_victory(is_powerless):
    table = divided({"prejudicedManipulator": {"isPowerlessOnWerewolvesSide": is_powerless}}, "vile-father-of-wolves")
    table.wolves_infect("him").executes("v1").wolves_eat("v2")
    assert table.won == (None if is_powerless else (ROLE, {"him"}))


@pytest.mark.parametrize("groups", ["AAAB", "AABC", "AAAA", ["A", "A", "B", None], ["A", "A", "B" * 31, "B" * 31]])
def test_he_needs_two_groups_of_two_and_without_him_groups_are_ignored(http, groups):
    def body(role):
        seated = players(role, "werewolf", "villager", "villager")
        return {"players": [player | {"group": group} for player, group in zip(seated, groups, strict=True)]}

    master = Master(http)
    assert error_of(master.call("POST", "/games", body(ROLE))) == "BAD_REQUEST"
    assert all("group" not in player for player in master.start(body("seer"))["players"])


def test_the_groups_are_in_the_game(http):
    game = Master(http).create(ROLE, "werewolf", "villager", "villager")
    assert [player["group"] for player in game["players"]] == list("ABAB")
