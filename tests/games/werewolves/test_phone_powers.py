"""Each power from a phone, and each option that changes what is told."""

import pytest

from parlour.core.table_game import viewer_at
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.roles.bear_tamer import BearGrowled
from parlour.games.werewolves.rules.roles.dog_wolf import DogWolfChose
from parlour.games.werewolves.rules.roles.fox import Scent
from parlour.games.werewolves.rules.roles.seer import Rumour, Vision
from parlour.games.werewolves.rules.roles.wild_child import WildChildTurned
from parlour.games.werewolves.rules.table import notices
from tests.games.werewolves.phones import Phones
from tests.games.werewolves.table import refused, villagers

PACK = {"w1": "werewolf", "w2": "werewolf", "w3": "werewolf"}
FATHER = "vile-father-of-wolves"


def test_the_pack_sees_its_choices_can_change_them_and_its_majority_decides():
    game = Phones(**PACK, **villagers(4)).until("werewolves").taps("w1", "v1").taps("w2", "v2").taps("w3", "v1")
    assert game["w2"].ask.picks == (game.seats("w1", "v1"), game.seats("w2", "v2"), game.seats("w3", "v1"))
    assert game.told("v1", notices.Pointed) == []
    assert game.taps("w3", "v2").waits().dead == {"v2"}


def test_chance_settles_a_tie_in_the_pack():
    games = [Phones(seed=seed, **PACK, **villagers(4)).until("werewolves") for seed in range(12)]
    assert {game.taps("w1", "v1").taps("w2", "v2").waits().dead.pop() for game in games} == {"v1", "v2"}


def test_only_the_vile_father_infects_and_the_pack_meets_his_victim_the_next_night():
    game = Phones(wolf="werewolf", father=FATHER, **villagers(4)).until("werewolves")
    assert [list(game[name].ask.target_extras) for name in ("wolf", "father")] == [[], ["infect"]]
    with refused("ABSENT_VILE_FATHER_OF_WOLVES"):
        game.taps("wolf", "v1", extras=("infect",))
    game.taps("father", "v1", extras=("infect",)).waits()
    assert (game.dead, game["v1"].mind.side) == (set(), "werewolves")
    assert game["wolf"].mind.secrets == (notices.Chose(1, "werewolves", "eat", (Target(game.seat("v1")),)),)
    game.until("werewolves")
    assert game["wolf"].mind.pack == game["v1"].mind.pack == game.seats("wolf", "father", "v1")


@pytest.mark.parametrize("infected", [True, False])
def test_the_big_bad_wolf_is_not_told_what_became_of_the_victim(infected):
    game = Phones(master=True, big="big-bad-wolf", father=FATHER, **villagers(4))
    game.taps("big", "v1").taps("father", "v1", extras=("infect",) * infected)
    with refused("NOT_TARGETABLE"):
        game.taps("big", "v1")
    assert "v2" in game.taps("big", "v2").dead


def test_the_white_werewolf_eats_one_of_the_pack():
    game = Phones(master=True, white="white-werewolf", wolf="werewolf", **villagers(4))
    assert game.taps("white", "v1").taps("wolf", "v1").taps("white", "wolf").dead == {"v1", "wolf"}


def test_the_little_girl_glimpses_one_wolf_among_three_once_a_night():
    for seed in range(10):
        game = Phones(seed=seed, girl="little-girl", **PACK, **villagers(4)).until("werewolves").taps("girl")
        [glimpse] = game["girl"].mind.secrets
        assert sorted(game.names[seat][0] for seat in glimpse.seats) == ["v", "v", "w"]
        assert (game["girl"].ask.action, game.told("w1")[-1]) == ("suspect", notices.Asked())


def test_sisters_know_each_other_and_point_at_a_suspect():
    game = Phones(ana="two-sisters", bea="two-sisters", wolf="werewolf", **villagers(2))
    assert game["ana"].mind.siblings == game.seats("ana", "bea")
    game.until("two-sisters").taps("ana", "wolf")
    assert game["bea"].ask.picks == (game.seats("ana", "wolf"),)
    assert game.waits()["bea"].mind.secrets[-1].targets == (Target(game.seat("wolf")),)


def test_the_judge_signs_unseen_and_a_second_vote_follows():
    game = Phones(judge="stuttering-judge", wolf="werewolf", **villagers(4))
    game.until("werewolves").taps("wolf", "v1").waits()
    with refused("STUTTERING_JUDGE_ABSENT"):
        game.taps("v2", signs=True)
    seen = game.told(None)
    assert game.taps("judge", signs=True)["judge"].ask.added == ("another-vote",)
    assert game.told(None) == seen
    assert game.taps("judge", "v2").waits().screen.step.due.cause == "stuttering-judge-request"


def test_the_witch_sees_the_victim_and_can_save_him():
    game = Phones(master=True, witch="witch", wolf="werewolf", **villagers(3)).taps("wolf", "v1")
    assert game["witch"].ask.shown == game["witch"].ask.target_extras["heal"] == game.seats("v1")
    assert game.taps("witch", "v1", extras=("heal",)).screen.news[-1] == notices.Dawn(1, is_quiet=True)


def test_the_village_is_not_told_who_was_poisoned_and_who_was_eaten():
    game = Phones(master=True, witch="witch", wolf="werewolf", **villagers(3))
    game.taps("wolf", "v2").taps("witch", "v1", extras=("poison",))
    assert game.told(None, notices.Died) == [notices.Died(seat, "villager") for seat in game.seats("v1", "v2")]


def test_a_thief_who_takes_a_wolf_joins_the_pack():
    game = Phones(master=True, cards=["seer", "werewolf"], thief="thief", wolf="werewolf", **villagers(3))
    assert game["thief"].ask.cards == ((0, "seer"), (1, "werewolf"))
    mind = game.taps("thief", card=1)["thief"].mind
    assert (mind.role, mind.side, mind.pack) == ("werewolf", "werewolves", game.seats("thief", "wolf"))


def test_lovers_learn_each_other_and_nothing_can_be_passed_between_them():
    game = Phones(master=True, cupid="cupid", wolf="werewolf", **villagers(3)).taps("cupid", "wolf", "v1")
    assert (game["v1"].mind.lovers, game["v1"].mind.pack, game["v2"].mind.lovers) == (game.seats("wolf", "v1"), (), ())
    game.move(viewer_at(game.seat("v1")), Choice("meet-each-other", targets=(Target(99),)))
    assert game["wolf"].ask.picks == ((game.seat("v1"), None),)


def test_the_charmed_learn_each_other_but_not_the_piper():
    game = Phones(piper="pied-piper", wolf="werewolf", **villagers(4))
    game.until("pied-piper").taps("piper", "v1", "v2").until("charmed")
    assert game["v1"].mind.secrets == (notices.Met(1, "charmed", game.seats("v1", "v2")),)
    assert game["v3"].mind.secrets == ()


def test_a_fox_who_smells_no_wolf_learns_that_his_power_is_gone():
    game = Phones(master=True, fox="fox", wolf="werewolf", **villagers(3)).taps("fox", "v2")
    assert game.told("fox", Scent) == [Scent(1, game.seats("v3", "v2", "v1"), has_wolf=False)]
    assert game["fox"].mind.is_powerless


def test_the_raven_the_guard_and_the_bear_show_only_at_dawn():
    game = Phones(master=True, raven="raven", guard="guard", wolf="werewolf", tamer="bear-tamer", v1="villager")
    assert game.taps("raven", "v1").taps("guard", "v1").screen.news == (notices.Night(1),)
    dawn = (notices.Dawn(1, is_quiet=True), BearGrowled(), notices.Named("mark", game.seats("v1")))
    assert game.taps("wolf", "v1").screen.news[1:] == dawn


def test_a_dead_hunter_shoots_from_his_phone():
    game = Phones(master=True, hunter="hunter", wolf="werewolf", **villagers(3)).taps("wolf", "hunter")
    assert game.taps("hunter", "wolf").screen.victory.by == "villagers"


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_deck_is_not_shown_and_has_every_role_called(hidden):
    game = Phones(hidden=hidden, wolf="werewolf", **villagers(4)).until("all")
    assert (game.screen.deck is None) == hidden
    assert (notices.Called("witch", "use-potion") in game.told(None)) == hidden


@pytest.mark.parametrize(("revealed", "role"), [(True, "villager"), (False, None)])
def test_the_cards_of_the_dead_are_shown_or_not(revealed, role):
    game = Phones({"areRevealedOnDeath": revealed}, master=True, wolf="werewolf", **villagers(4)).taps("wolf", "v1")
    assert game.screen.players[game.seat("v1")].role == game.screen.news[-1].role == role


@pytest.mark.parametrize("talks", [True, False])
@pytest.mark.parametrize(
    ("sees_roles", "role", "heard"), [(True, "dog-wolf", "villagers"), (False, None, "werewolves")]
)
def test_what_the_seer_sees_and_the_village_hears(talks, sees_roles, role, heard):
    options = {"seer": {"isTalkative": talks, "canSeeRoles": sees_roles}}
    game = Phones(options, seer="seer", dog="dog-wolf", wolf="werewolf", **villagers(3))
    game.until("dog-wolf").taps("dog", side="werewolves").until("seer").taps("seer", "dog")
    assert game["seer"].mind.secrets[-1] == Vision(1, game.seat("dog"), "werewolves", role)
    assert game.told(None, Rumour) == []
    assert game.until("all").told(None, Rumour) == [Rumour(heard, role)] * talks


@pytest.mark.parametrize("revealed", [True, False])
def test_the_side_of_the_dog_wolf_is_announced_or_not(revealed):
    game = Phones({"dogWolf": {"isChosenSideRevealed": revealed}}, dog="dog-wolf", wolf="werewolf", **villagers(3))
    game.until("dog-wolf").taps("dog", side="werewolves").until("all")
    assert game.told(None, DogWolfChose) == [DogWolfChose("werewolves")] * revealed


@pytest.mark.parametrize("revealed", [True, False])
def test_the_turning_of_the_wild_child_is_announced_or_not(revealed):
    options = {"wildChild": {"isTransformationRevealed": revealed}}
    game = Phones(options, master=True, child="wild-child", wolf="werewolf", **villagers(3))
    assert game.taps("child", "v1").taps("wolf", "v1")["child"].mind.side == "werewolves"
    assert len(game.told(None, WildChildTurned)) == revealed
