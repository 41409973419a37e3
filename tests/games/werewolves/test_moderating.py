"""Calls, deadlines, the host's clock, bots and handovers."""

from parlour.core.table_game import HOST, HandOver
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.roles.seer import Vision
from parlour.games.werewolves.rules.table import notices
from tests.games.werewolves.phones import Phones
from tests.games.werewolves.table import refused, villagers

VILLAGE = {"seer": "seer", "wolf": "werewolf", **villagers(4)}
SHERIFF = {"sheriff": {"isEnabled": True}}


def test_a_call_lasts_its_full_time_whether_its_role_has_answered_or_is_dead():
    game = Phones(**VILLAGE).until("seer").taps("seer", "v1")
    assert (game.called, game.seconds_left) == ("seer", 20)
    game.until("werewolves").taps("wolf", "seer").until("seer")
    assert (game.dead, game.screen.turn, game.seconds_left) == ({"seer"}, 2, 20)


def test_dawn_waits_for_the_call_of_a_role_that_nobody_holds():
    game = Phones(cards=["witch", "villager"], thief="thief", wolf="werewolf", **villagers(3))
    game.until("werewolves").taps("wolf", "v1").waits()
    assert (game.called, game.screen.phase, game.dead) == ("witch", "night", set())
    assert game.waits().dead == {"v1"}


def test_every_living_phone_has_something_to_tap_at_night_and_a_suspicion_changes_nothing():
    game = Phones(**VILLAGE).until("seer")
    assert [game[name].ask.action for name in game.names] == ["look"] + ["suspect"] * 5
    state, events = game.state, list(game.events)
    assert (game.taps("v1", "wolf").state, game.events) == (state, events)


def test_the_absent_skip_what_they_can_and_chance_plays_the_rest():
    game = Phones(witch="witch", **VILLAGE).until("all")
    assert (len(game.dead), len(game.told("seer", Vision))) == (1, 1)
    assert game["witch"].mind.secrets == (notices.Chose(1, "witch", "use-potion"),)


def test_chance_settles_a_tied_or_empty_election():
    def elected(game):
        return next(player.name for player in game.waits().screen.players if "sheriff" in player.attributes)

    tied = {elected(Phones(SHERIFF, seed=seed, **VILLAGE).taps("v1", "v2").taps("v2", "v1")) for seed in range(12)}
    assert tied == {"v1", "v2"}
    assert len({elected(Phones(SHERIFF, seed=seed, **VILLAGE)) for seed in range(12)}) > 2


def test_an_empty_vote_kills_nobody():
    game = Phones(**VILLAGE).until("werewolves").taps("wolf", "v1").waits().waits()
    assert game.screen.news[-2:] == (notices.Counted("vote", (), (), "no-death"), notices.Night(2))


def test_ballots_are_open_can_change_and_are_counted_once_all_are_in():
    game = Phones(**VILLAGE).until("werewolves").taps("wolf", "v1").waits().taps("v2", "v3").taps("v2", "wolf")
    assert game.screen.step.ballots == (game.seats("v2", "wolf"),)
    assert game.taps("seer").taps("wolf").taps("v3").taps("v4").screen.victory.by == "villagers"


def test_a_pause_keeps_the_time_left_an_extension_adds_to_it_and_a_skip_ends_it():
    game = Phones(**VILLAGE).until("seer").clock("pause")
    assert WEREWOLVES.deadline(game.state) is None
    game.now += 3_600_000
    assert game.clock("resume").seconds_left == 20
    assert game.clock("extend").seconds_left == 50
    assert (game.clock("skip").called, game.seconds_left) == ("werewolves", 40)


def test_a_game_with_a_game_master_has_no_clock_and_makes_no_call():
    game = Phones(master=True, **VILLAGE)
    assert (WEREWOLVES.deadline(game.state), game.called) == (None, None)
    with refused("NOT_YOURS_TO_MAKE"):
        game.clock("skip")


def test_a_restart_gives_the_step_its_full_time_and_takes_no_extension_away():
    game = Phones(**VILLAGE).until("seer")
    game.now += 3_600_000
    game.state = WEREWOLVES.resume(game.state, game.now)
    assert game.seconds_left == 20
    game.state = WEREWOLVES.resume(game.clock("extend").state, game.now)
    assert game.seconds_left == 50


def test_a_bot_answers_after_a_pause_and_its_call_goes_on():
    game = Phones(bots=["seer"], **VILLAGE).until("seer").waits()
    assert (len(game.told("seer", Vision)), game.called, game.seconds_left) == (1, "seer", 15)


def test_bots_play_with_a_game_master_and_vote_as_soon_as_the_people_have():
    game = Phones(master=True, bots=["seer", "v1", "v2", "v3", "v4"], **VILLAGE).waits().taps("wolf", "v1")
    assert game.taps("wolf").told(None, notices.Counted)


def test_the_vile_father_thinking_again_does_not_stir_the_bots_of_the_pack():
    game = Phones(bots=["w1"], w1="werewolf", father="vile-father-of-wolves", **villagers(4))
    seen = game.until("werewolves").taps("father", "v1").told("w1")
    assert game.taps("father", "v1", extras=("infect",)).told("w1") == seen


def test_a_seat_handed_to_a_bot_is_announced_and_played():
    game = Phones(**VILLAGE).until("seer").move(HOST, HandOver(0, to_bot=True))
    assert (game.screen.news[-1], game.screen.players[0].is_bot) == (notices.HandedOver(0, to_bot=True), True)
    assert (len(game.waits().told("seer", Vision)), game.called) == (1, "seer")


def test_an_undo_at_night_keeps_a_handover_announced_and_is_hidden_from_sleepers():
    game = Phones(master=True, **VILLAGE).taps("seer", "wolf").move(MASTER, HandOver(3)).undo()
    assert game.screen.news[-1] == notices.HandedOver(3, to_bot=False)
    assert [name for name in (None, *game.names) if game.told(name, notices.Corrected)] == ["seer", "wolf"]
    assert game["seer"].mind.secrets == ()
