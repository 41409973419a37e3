"""The options that the 0.11 API did not have."""

import pytest

from parlour.games.werewolves.rules.model import notices
from parlour.games.werewolves.rules.roles.cupid import LoversCard
from parlour.games.werewolves.rules.roles.thief import ThiefChose
from tests.games.werewolves.client import Master
from tests.games.werewolves.phones import Phones
from tests.games.werewolves.table import Table, refused, villagers


def test_a_skipped_vote_is_no_tie_and_the_judge_may_still_ask_for_another():
    table = Table(may_skip_votes=True, wolf="werewolf", goat="scapegoat", judge="stuttering-judge", **villagers(3))
    table.passes().wolves_eat("v1").votes(judge=True)
    assert (table.dead, table.waiting) == ({"v1"}, ["all:vote"])
    assert table.passes().time == "night 2"


def test_a_skipped_vote_kills_the_ravens_mark():
    table = Table(may_skip_votes=True, wolf="werewolf", raven="raven", **villagers(4))
    assert table.play("raven", "mark", "v2").wolves_eat("v1").votes().dead == {"v1", "v2"}


@pytest.mark.parametrize(("options", "role"), [({"sheriff": {"isEnabled": True}}, "seer"), (None, "angel")])
def test_an_election_and_the_angels_vote_cannot_be_skipped(options, role):
    table = Table(options, may_skip_votes=True, wolf="werewolf", other=role, **villagers(3))
    with refused("VOTES_CANT_BE_EMPTY"):
        table.play(*table.awaited, ballots=())


def test_chance_settles_an_election_that_is_tied_or_empty(http):
    sheriffs = set()
    for _ in range(30):
        master = Master(http)
        master.create("werewolf", "villager", "villager", "villager", options={})
        game = master.play("all", "elect-sheriff", votes={0: 1, 1: 2}, byLot=True)
        sheriffs |= {player["name"] for player in game["players"] if player.get("attributes")}
        if len(sheriffs) == 2:
            break
    assert sheriffs == {"P1", "P2"}
    master = Master(http)
    master.create("werewolf", "villager", "villager", "villager", options={})
    assert master.play("all", "elect-sheriff", byLot=True)["waiting"][0]["for"] == "werewolves"


@pytest.mark.parametrize("skips", [True, False])
def test_a_call_without_a_target_can_be_left_out(skips):
    table = Table({"doSkipCallIfNoTarget": skips}, white="white-werewolf", witch="witch", **villagers(6))
    assert ("white-werewolf:eat" in table.waiting) != skips
    table.wolves_eat("v1")
    if not skips:
        table.passes()
    table.witch(heals="v1", poisons="v2").executes("v3")
    assert ("witch:use-potion" in table.waiting) != skips


def test_a_tie_can_go_to_a_run_off_in_spite_of_the_sheriff():
    table = Table({"sheriff": {"isEnabled": True, "mustSettleTieInVotes": False}}, wolf="werewolf", **villagers(5))
    assert table.elects("v5").wolves_eat("v1").votes(v2="v3", v3="v2").awaited == ("all", "vote")


def test_wolves_may_eat_each_other_while_there_are_two():
    table = Table({"werewolf": {"canEatEachOther": True}}, wolf="werewolf", big="big-bad-wolf", **villagers(4))
    table.wolves_eat("v1")
    assert table.named(table.prompt.targets) == ["wolf", "v2", "v3", "v4"]
    table.play("big-bad-wolf", "eat", "wolf").executes("v2")
    assert table.named(table.prompt.targets) == ["v3", "v4"]


def test_cupid_can_be_made_to_win_with_the_lovers():
    table = Table({"cupid": {"mustWinWithLovers": True}}, cupid="cupid", wolf="werewolf", **villagers(3))
    with refused("NOT_TARGETABLE"):
        table.cupid_charms("cupid", "v1")
    table.cupid_charms("wolf", "v1").lovers_meet().wolves_eat("v2")
    assert table.executes("v3").won == ("lovers", {"cupid", "wolf", "v1"})


def test_chance_can_choose_the_dog_wolfs_side():
    def table():
        return Table({"dogWolf": {"isSideRandomlyChosen": True}}, dog="dog-wolf", wolf="werewolf", **villagers(3))

    with refused("BAD_PLAY_ACTION_FOR_SIDE_CHOICE"):
        table().play("dog-wolf", "choose-side", side="villagers")
    assert {table().play("dog-wolf", "choose-side", lot=lot)["dog"].is_wolf for lot in range(2)} == {True, False}


@pytest.mark.parametrize("is_on", [True, False])
def test_the_lovers_can_see_each_others_cards(is_on):
    game = Phones(
        {"cupid": {"lovers": {"doRevealRoleToEachOther": is_on}}}, cupid="cupid", wolf="werewolf", **villagers(3)
    )
    game.until("cupid").taps("cupid", "wolf", "v1").until("lovers")
    assert game.told("v1", LoversCard) == [LoversCard(1, game.seat("wolf"), "werewolf")] * is_on
    assert game.told("cupid", LoversCard) == []


def test_a_witch_who_is_not_told_may_waste_her_potion():
    game = Phones({"witch": {"doesKnowWerewolvesTargets": False}}, witch="witch", wolf="werewolf", **villagers(4))
    ask = game.until("werewolves").taps("wolf", "v1").until("witch")["witch"].ask
    assert (ask.shown, len(ask.target_extras["heal"])) == ((), 6)
    assert game.taps("witch", "v2", extras=("heal",)).until("all").dead == {"v1"}
    assert "heal" not in game.until("witch")["witch"].ask.target_extras


@pytest.mark.parametrize("is_on", [True, False])
def test_the_village_can_hear_of_the_thiefs_card_and_of_the_charmed(is_on):
    options = {"thief": {"isChosenCardRevealed": is_on}, "piedPiper": {"areCharmedPeopleRevealed": is_on}}
    game = Phones(
        options, cards=("hunter", "idiot"), thief="thief", piper="pied-piper", wolf="werewolf", **villagers(4)
    )
    game.until("thief").taps("thief", card=1).until("pied-piper").taps("piper", "v1", "v2").until("all")
    assert (
        game.told(None, ThiefChose | notices.Named)
        == [ThiefChose("idiot"), notices.Named("charm", game.seats("v1", "v2"))] * is_on
    )
