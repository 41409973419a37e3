"""The actor, who plays a spare card for a night and a day."""

import pytest

from tests.games.werewolves.table import Table, refused, villagers


def troupe(*cards, options=None, **others):
    return Table(options, actor_cards=cards, actor="actor", wolf="werewolf", **others, **villagers(6))


def acts(table, role):
    card = next(index for index, one in table.prompt.cards if one == role)
    return table.play("actor", "choose-card", card=card)


def test_his_card_is_called_the_same_night_and_is_gone_at_dusk():
    table = acts(troupe("seer", "guard"), "seer")
    assert (table.waiting, table.having("acting")) == (["seer:look", "werewolves:eat"], {"actor"})
    table.play("seer", "look", "wolf").wolves_eat("v1").executes("v2")
    assert (table["actor"].role, table.having("acting"), table.prompt.cards) == ("actor", set(), ((1, "guard"),))
    with refused("CHOSEN_CARD_NOT_FOUND"):
        table.play("actor", "choose-card", card=0)


def test_he_may_pass_and_is_not_called_without_a_card():
    table = troupe("hunter").passes().wolves_eat("v1").executes("v2")
    assert acts(table, "hunter").wolves_eat("v3").executes("v4").waiting == ["werewolves:eat"]


def test_he_and_the_thief_keep_to_their_own_cards():
    table = Table(
        cards=("fox", "raven"), actor_cards=("seer",), thief="thief", actor="actor", wolf="werewolf", v="villager"
    )
    with refused("CHOSEN_CARD_NOT_FOUND"):
        table.play("thief", "choose-card", card=2)
    with refused("CHOSEN_CARD_NOT_FOUND"):
        table.passes().play("actor", "choose-card", card=0)


@pytest.mark.parametrize(
    "card", ["villager", "villager-villager", "thief", "two-sisters", "werewolf", "devoted-servant"]
)
def test_cards_that_he_cannot_have(card):
    with refused("FORBIDDEN_ADDITIONAL_CARD_ROLE_FOR_THIEF"):
        troupe(card)


def test_his_cards_count_towards_the_maximums():
    with refused("TOO_MUCH_PLAYERS_WITH_ROLE"):
        troupe("seer", seer="seer")


def test_he_dies_as_the_role_that_he_plays():
    table = acts(troupe("hunter"), "hunter").wolves_eat("v1").executes("actor")
    assert (table.awaited, table["actor"].role) == (("hunter", "shoot"), "hunter")


def test_a_miss_as_the_fox_ends_at_dusk_but_the_ancients_revenge_does_not():
    table = acts(troupe("fox", "seer"), "fox").play("fox", "sniff", "v3").wolves_eat("v1")
    assert table["actor"].has("powerless")
    assert table.executes("v2").awaited == ("actor", "choose-card")
    table = acts(troupe("fox", "seer", ancient="ancient"), "fox").play("fox", "sniff", "v3").wolves_eat("v1")
    assert table.executes("ancient").waiting == ["werewolves:eat"]


def test_a_play_of_the_first_night_is_made_on_his_first_night_with_the_card():
    table = acts(troupe("cupid").passes().wolves_eat("v1").executes("v2"), "cupid")
    assert table.cupid_charms("v3", "v4").awaited == ("lovers", "meet-each-other")


def test_his_model_turns_him_only_while_he_is_the_wild_child():
    table = acts(troupe("wild-child", "seer"), "wild-child").play("wild-child", "choose-model", "v1")
    assert not table.wolves_eat("v2").executes("v3").passes().wolves_eat("v1")["actor"].is_wolf
    table = acts(troupe("wild-child", "seer"), "wild-child").play("wild-child", "choose-model", "v1").wolves_eat("v1")
    assert (table["actor"].is_wolf, table["actor"].has("powerless")) == (True, True)


def test_a_borrowed_angel_calls_a_vote_and_wins_only_in_the_first_turn():
    assert acts(troupe("angel"), "angel").executes("actor").won == ("angel", {"actor"})
    table = acts(troupe("angel").passes().wolves_eat("v1").executes("v2"), "angel")
    assert (table.executes("actor").won, table.time) == (None, "night 2")


def test_as_the_idiot_he_survives_and_is_hidden_again_but_never_votes():
    table = acts(troupe("idiot"), "idiot").wolves_eat("v1").executes("actor")
    assert (table["actor"].is_alive, table["actor"].is_revealed, table["actor"].role) == (True, False, "actor")
    assert "actor" not in table.named(table.wolves_eat("v2").prompt.voters)


def test_as_the_piper_he_wins_though_he_is_bitten():
    table = Table(
        {"piedPiper": {"charmedPeopleCountPerNight": 3}},
        actor_cards=("pied-piper",),
        actor="actor",
        wolf="werewolf",
        **villagers(2),
    )
    assert acts(table, "pied-piper").wolves_eat("actor").piper_charms("wolf", "v1", "v2").won == (
        "pied-piper",
        {"actor"},
    )


@pytest.mark.parametrize("is_powerless", [True, False])
def test_joining_the_wolves_costs_him_his_power(is_powerless):
    options = {"actor": {"isPowerlessOnWerewolvesSide": is_powerless}}
    table = acts(troupe("dog-wolf", "seer", options=options), "dog-wolf").play(
        "dog-wolf", "choose-side", side="werewolves"
    )
    assert table["actor"].has("powerless") == is_powerless
    table.wolves_eat("v1").executes("v2")
    assert (table["actor"].is_wolf, table.awaited[0]) == (True, "werewolves" if is_powerless else "actor")


def test_infected_under_another_card_he_keeps_its_power_until_dusk():
    table = acts(troupe("witch", "seer", father="vile-father-of-wolves"), "witch").wolves_infect("actor")
    assert table.witch(poisons="v1").dead == {"v1"}
    assert table.executes("v2")["actor"].has("powerless")
