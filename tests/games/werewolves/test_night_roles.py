import pytest

from tests.games.werewolves.table import Table, refused, villagers


def test_the_first_night_calls_everyone_in_order():
    roles = [
        "raven",
        "pied-piper",
        "angel",
        "dog-wolf",
        "wild-child",
        "thief",
        "stuttering-judge",
        "fox",
        "guard",
        "witch",
        "cupid",
        "seer",
    ]
    roles += ["big-bad-wolf", "white-werewolf", *["two-sisters"] * 2, *["three-brothers"] * 3]
    table = Table({"sheriff": {}}, ["villager"] * 2, **{f"p{seat}": role for seat, role in enumerate(roles)})
    assert table.waiting == [
        "all:elect-sheriff",
        "all:vote",
        "thief:choose-card",
        "dog-wolf:choose-side",
        "cupid:charm",
        "seer:look",
        "fox:sniff",
        "lovers:meet-each-other",
        "stuttering-judge:choose-sign",
        "two-sisters:meet-each-other",
        "three-brothers:meet-each-other",
        "wild-child:choose-model",
        "raven:mark",
        "guard:protect",
        "werewolves:eat",
        "white-werewolf:eat",
        "big-bad-wolf:eat",
        "witch:use-potion",
        "pied-piper:charm",
        "charmed:meet-each-other",
    ]


# The seer


def test_the_seer_looks_at_another_player_until_dawn():
    table = Table(wolf="werewolf", seer="seer", **villagers(2))
    with refused("CANT_LOOK_AT_HERSELF"):
        table.play("seer", "look", "seer")
    assert table.play("seer", "look", "wolf").having("seen") == {"wolf"}
    assert not table.wolves_eat("seer").having("seen")
    assert not table["wolf"].is_revealed


# The witch


@pytest.fixture
def witch_table():
    return Table(wolf="werewolf", witch="witch", **villagers(5)).wolves_eat("v1")


def test_the_witch_may_use_both_potions_in_one_night(witch_table):
    witch_table.witch(heals="v1", poisons="v2")
    assert witch_table.dead == {"v2"}
    assert witch_table.killer_of("v2") == ("witch", "use-potion")
    assert [(escape.seat, escape.thanks_to) for escape in witch_table.record.escapes] == [(2, "witch")]


def test_she_heals_only_a_victim(witch_table):
    with refused("BAD_LIFE_POTION_USE"):
        witch_table.witch(heals="v2")


def test_she_has_one_of_each_and_is_still_called_without_them(witch_table):
    witch_table.witch(heals="v1", poisons="v2").executes("v3").wolves_eat("v1")
    with refused("ONLY_ONE_LIFE_POTION"):
        witch_table.witch(heals="v1")
    with refused("ONLY_ONE_DEATH_POTION"):
        witch_table.witch(poisons="wolf")
    assert "v1" in witch_table.witch().dead


def test_she_cannot_share_a_potion_out(witch_table):
    with refused("ONLY_ONE_DEATH_POTION"):
        witch_table.play(
            "witch", "use-potion", *(witch_table.target(name, extras=("poison",)) for name in ("v2", "v3"))
        )


def test_a_victim_who_is_also_poisoned_dies_of_the_bite(witch_table):
    assert witch_table.witch(poisons="v1").killer_of("v1") == ("werewolves", "eat")


# The guard and the little girl


def test_the_guard_stops_the_pack_and_the_big_bad_wolf_but_not_poison():
    table = Table(bad="big-bad-wolf", guard="guard", witch="witch", **villagers(6))
    table.guard_protects("v1").wolves_eat("v2").play("big-bad-wolf", "eat", "v1").witch()
    assert table.dead == {"v2"}
    table.executes("v3").guard_protects("guard").wolves_eat("guard").play("big-bad-wolf", "eat", "v4")
    assert table.witch(poisons="guard").killer_of("guard") == ("witch", "use-potion")


def test_he_does_not_protect_the_same_player_two_nights_running():
    def second_night(options):
        return (
            Table(options, wolf="werewolf", guard="guard", **villagers(3))
            .guard_protects("v1")
            .wolves_eat("v1")
            .executes("v2")
        )

    with refused("CANT_PROTECT_TWICE"):
        second_night({}).guard_protects("v1")
    assert second_night({"guard": {"canProtectTwice": True}}).guard_protects("v1").having("protected") == {"v1"}


@pytest.mark.parametrize(("option", "dead"), [(False, {"girl"}), (True, set())])
def test_the_little_girl_is_beyond_his_protection(option, dead):
    table = Table(
        {"littleGirl": {"isProtectedByGuard": option}},
        wolf="werewolf",
        guard="guard",
        girl="little-girl",
        v1="villager",
    )
    assert table.guard_protects("girl").wolves_eat("girl").dead == dead


def test_the_witch_can_save_the_little_girl():
    table = Table(wolf="werewolf", witch="witch", girl="little-girl", v1="villager")
    assert not table.wolves_eat("girl").witch(heals="girl").dead


# The sisters and the brothers


@pytest.mark.parametrize(("interval", "nights"), [(0, [1]), (1, [1, 2, 3]), (2, [1, 3])])
@pytest.mark.parametrize(
    ("option", "role", "size"), [("twoSisters", "two-sisters", 2), ("threeBrothers", "three-brothers", 3)]
)
def test_a_family_meets_at_its_interval(option, role, size, interval, nights):
    family = {f"kin{number}": role for number in range(size)}
    table = Table({option: {"wakingUpInterval": interval}}, wolf="werewolf", **family, **villagers(6))
    met = []
    for night in range(1, 4):
        if table.awaited == (role, "meet-each-other"):
            met.append(night)
            assert table.named(table.passes().record.actors) == list(family)
        table.wolves_eat(f"v{night}").executes(f"v{night + 3}")
    assert met == nights


def test_two_brothers_still_meet_but_a_lone_sister_does_not():
    every_night = {"twoSisters": {"wakingUpInterval": 1}, "threeBrothers": {"wakingUpInterval": 1}}
    sisters, brothers = (
        dict.fromkeys(["ana", "bea"], "two-sisters"),
        dict.fromkeys(["cy", "dan", "ed"], "three-brothers"),
    )
    table = (
        Table(every_night, wolf="werewolf", **sisters, **brothers).passes().passes().wolves_eat("ana").executes("cy")
    )
    assert table.waiting == ["three-brothers:meet-each-other", "werewolves:eat"]
    assert table.passes().wolves_eat("dan").executes("bea").waiting == ["werewolves:eat"]


# The fox


def test_the_fox_sniffs_past_the_dead_and_round_the_table():
    table = Table(v1="villager", v2="villager", v3="villager", fox="fox", v4="villager", v5="villager", wolf="werewolf")
    table.passes().wolves_eat("v2").executes("v3").play("fox", "sniff", "v1")
    assert table.singled_out == ["fox", "v1", "wolf"]
    assert not table.having("powerless")


def test_with_two_left_he_lists_each_once():
    table = Table(wolf="werewolf", fox="fox", **villagers(2)).passes().wolves_eat("v1").executes("v2")
    assert table.play("fox", "sniff", "fox").singled_out == ["wolf", "fox"]


@pytest.mark.parametrize("option", [True, False])
def test_he_loses_his_power_when_he_finds_no_wolf(option):
    table = Table({"fox": {"isPowerlessIfMissesWerewolf": option}}, wolf="werewolf", fox="fox", **villagers(4))
    table.play("fox", "sniff", "v2").wolves_eat("v1").executes("v2")
    assert table["fox"].has("powerless") is option
    assert ("fox:sniff" in table.waiting) is not option


# The bear tamer


def test_the_bear_growls_for_the_day_once_a_wolf_is_the_nearest_living_neighbour():
    table = Table(tamer="bear-tamer", ana="villager", ben="villager", wolf="werewolf", **villagers(4))
    assert not table.wolves_eat("ana").having("growls")
    assert table.executes("v1").wolves_eat("ben").having("growls") == {"tamer"}
    assert not table.executes("v2").having("growls")


@pytest.mark.parametrize("option", [True, False])
def test_it_growls_at_its_infected_tamer(option):
    table = Table(
        {"bearTamer": {"doesGrowlIfInfected": option}},
        tamer="bear-tamer",
        ana="villager",
        father="vile-father-of-wolves",
        ben="villager",
    )
    assert table.wolves_infect("tamer")["tamer"].has("growls") is option


# The thief


def test_the_thief_takes_a_cards_role_and_is_called_for_it_that_night():
    table = Table(cards=["werewolf", "seer"], thief="thief", wolf="werewolf", **villagers(2))
    with refused("CHOSEN_CARD_NOT_FOUND"):
        table.play("thief", "choose-card", card=2)
    table.play("thief", "choose-card", card=1)
    assert (table["thief"].role, table["thief"].original_role) == ("seer", "thief")
    assert [card.is_used for card in table.village.cards] == [False, True]
    assert table.waiting == ["seer:look", "werewolves:eat"]


def test_he_must_take_a_wolf_if_there_is_nothing_else():
    def offered(cards, options=None):
        return Table(options, cards, thief="thief", wolf="werewolf", **villagers(2))

    wolves = ["werewolf", "big-bad-wolf"]
    with refused("THIEF_MUST_STEAL"):
        offered(wolves).passes()
    assert offered(wolves).play("thief", "choose-card", card=0)["thief"].side == "werewolves"
    assert offered(wolves, {"thief": {"mustChooseBetweenWerewolves": False}}).passes()["thief"].role == "thief"
    assert offered(["werewolf", "seer"]).passes()["thief"].role == "thief"


def test_if_he_takes_the_angel_the_vote_comes_next():
    table = Table(cards=["angel", "villager"], thief="thief", wolf="werewolf", seer="seer", v1="villager")
    assert table.play("thief", "choose-card", card=0).waiting == ["all:vote", "seer:look", "werewolves:eat"]
    assert table.executes("thief").won == ("angel", {"thief"})


# The dog-wolf and the wild child


@pytest.mark.parametrize(("side", "pack"), [("werewolves", ["dog", "wolf"]), ("villagers", ["wolf"])])
def test_the_dog_wolf_chooses_his_side(side, pack):
    table = Table(dog="dog-wolf", wolf="werewolf", **villagers(3))
    with refused("DOG_WOLF_MUST_CHOOSE_SIDE"):
        table.passes()
    assert table.named(table.play("dog-wolf", "choose-side", side=side).wolves_eat("v1").record.actors) == pack


def test_the_wild_child_turns_wolf_when_his_model_dies_even_if_that_was_the_last_wolf():
    table = Table(child="wild-child", wolf="werewolf", **villagers(3))
    with refused("WILD_CHILD_CANT_CHOOSE_HIMSELF"):
        table.play("wild-child", "choose-model", "child")
    table.play("wild-child", "choose-model", "wolf").wolves_eat("v1").executes("wolf")
    assert (table["child"].side, table.won, table.awaited) == ("werewolves", None, ("werewolves", "eat"))


def test_a_powerless_wild_child_stays_a_villager():
    table = Table(child="wild-child", wolf="werewolf", old="ancient", **villagers(2))
    table.play("wild-child", "choose-model", "old").wolves_eat("v1").executes("old")
    assert table["child"].side == "villagers"


# The pied piper


def test_the_piper_charms_two_a_night_or_all_who_are_left_and_then_wins():
    table = Table(piper="pied-piper", wolf="werewolf", **villagers(4)).wolves_eat("v1")
    with refused("BAD_TARGETS_LENGTH"):
        table.piper_charms("v2")
    with refused("CANT_CHARM_HIMSELF"):
        table.piper_charms("v2", "piper")
    assert table.named(table.piper_charms("wolf", "v2").passes().record.actors) == ["wolf", "v2"]
    table.executes("v3").wolves_eat("v2")
    with refused("ALREADY_CHARMED"):
        table.piper_charms("wolf")
    assert table.piper_charms("v4").won == ("pied-piper", {"piper"})


@pytest.mark.parametrize("option", [True, False])
def test_infection_silences_him_that_very_night(option):
    options = {"piedPiper": {"isPowerlessIfInfected": option, "charmedPeopleCountPerNight": 3}}
    table = Table(options, piper="pied-piper", father="vile-father-of-wolves", **villagers(2)).wolves_infect("piper")
    if option:
        assert table.waiting == ["all:vote"]
    else:
        assert table.piper_charms("father", "v1", "v2").won == ("pied-piper", {"piper"})


# The angel


@pytest.fixture
def angel_table():
    return Table(angel="angel", wolf="werewolf", witch="witch", **villagers(4))


def test_the_angel_wins_if_the_opening_vote_executes_him(angel_table):
    assert angel_table.executes("angel").won == ("angel", {"angel"})


def test_he_wins_if_he_is_eaten_on_the_first_night(angel_table):
    assert angel_table.executes("v1").wolves_eat("angel").witch().won == ("angel", {"angel"})


def test_poison_does_not_make_him_win(angel_table):
    assert angel_table.executes("v1").wolves_eat("v2").witch(poisons="angel").won is None


def test_the_first_days_vote_is_too_late(angel_table):
    assert angel_table.executes("v1").wolves_eat("v2").witch().executes("angel").won is None


def test_a_powerless_angel_wins_nothing():
    table = Table(angel="angel", wolf="werewolf", old="ancient", **villagers(2))
    assert table.executes("old").wolves_eat("angel").won is None
