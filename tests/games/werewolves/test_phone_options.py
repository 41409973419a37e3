"""The steps and ways of waiting that the pages turn on, and what becomes of ballots."""

import pytest

from parlour.core.table_game import HOST, HandOver
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.model import notices
from parlour.games.werewolves.rules.model.play import Ballot, Play, Target
from tests.games.werewolves.phones import Phones
from tests.games.werewolves.table import refused, villagers

SHERIFF = {"sheriff": {"isEnabled": True}}


def action(game):
    return game.screen.step and game.screen.step.due.action


def morning(options=None, bots=(), phones=None, **others):
    """v1 has been eaten."""
    game = Phones(options, bots=bots, phones=phones, wolf="werewolf", **others, **villagers(5))
    return game.until("werewolves").taps("wolf", "v1").until("all")


def led_morning(options=None, phones=None):
    game = Phones(options, master=True, phones=phones, wolf="werewolf", **villagers(5))
    if options:
        game.move(MASTER, Play("all", "elect-sheriff", ballots=(Ballot(0, game.seat("v5")),)))
    return game.move(MASTER, Play("werewolves", "eat", (Target(game.seat("v1")),)))


@pytest.mark.parametrize("master", [True, False])
def test_a_game_waits_until_all_people_have_seen_their_cards(master):
    game = Phones(master=master, bots=["v2"], phones={"does_wait_until_ready": True}, wolf="werewolf", **villagers(3))
    game.taps("wolf").taps("v1")
    assert (action(game), game.screen.step.answered, game["v1"].ask) == ("ready", game.seats("wolf", "v1", "v2"), None)
    assert action(game.move(HOST, HandOver(game.seat("v3"), to_bot=True))) is None
    assert game.told(None)[-1] == notices.Called()


def test_the_living_end_the_debate_together_and_a_run_off_has_none():
    game = morning(bots=["v5"], phones={"has_debate": True})
    assert (action(game), game.seconds_left, game["v1"].ask) == ("debate", 180, None)
    assert action(game.taps("wolf").taps("v2").taps("v3")) == "debate"
    assert action(game.taps("v4")) == "vote"
    game = morning(phones={"has_debate": True}).waits().taps("v2", "v3").taps("v3", "v2").waits()
    assert (action(game), game.screen.step.due.tied) == ("vote", game.seats("v3", "v2"))


@pytest.mark.parametrize(("role", "dead"), [("villager", {"v1", "him"}), ("idiot", {"v1"})])
def test_the_condemned_has_his_last_words_before_his_card_is_seen(role, dead):
    game = morning(phones={"has_last_words": True}, him=role).taps("v2", "him").waits()
    assert (action(game), game.screen.step.actors, game["v2"].ask) == ("last-words", game.seats("him"), None)
    assert (game.dead, game.screen.players[1].role) == ({"v1"}, None)
    assert (game.taps("him").dead, game.screen.phase) == (dead, "night")


def test_secret_ballots_show_only_who_has_voted_and_then_the_count():
    def seen(first, second):
        game = morning(phones={"are_ballots_secret": True}).taps("v2", first).taps("v3", second)
        during = game.screen, game["v4"]
        return during, game.waits().screen, game["v4"], game.told("v4"), game.told(None, notices.Counted)

    assert seen("wolf", "v5") == seen("v5", "wolf")
    (screen, _), *_, (counted,) = seen("wolf", "wolf")
    assert (screen.step.answered, screen.step.tally, counted.ballots, counted.tally) == ((2, 3), (), (), ((0, 2),))


def test_the_dead_see_every_card_once_they_have_nothing_left_to_play():
    game = Phones(phones={"do_the_dead_see_all_cards": True}, wolf="werewolf", hunter="hunter", **villagers(4))
    game.until("werewolves").taps("wolf", "hunter").until("hunter")
    assert game["hunter"].public.players[0].role is None
    game.taps("hunter", "v1")
    assert [game[name].public.players[0].role for name in ("hunter", "v1", "v2")] == ["werewolf", "werewolf", None]


def test_a_tally_has_the_sheriffs_and_the_ravens_voices():
    game = Phones(SHERIFF, wolf="werewolf", raven="raven", **villagers(4)).until("all").taps("v2", "v3").waits()
    game.until("raven").taps("raven", "v2").until("werewolves").taps("wolf", "v1").until("all")
    game.taps("v3", "wolf").taps("v4", "wolf")
    tally = ((game.seat("wolf"), 3), (game.seat("v2"), 2))
    assert game.screen.step.tally == tally == game.waits().told(None, notices.Counted)[-1].tally


def test_when_all_abstain_the_ravens_mark_dies():
    game = Phones(wolf="werewolf", raven="raven", **villagers(4)).until("raven").taps("raven", "v2")
    assert game.until("werewolves").taps("wolf", "v1").until("all").waits().dead == {"v1", "v2"}


def test_ballots_cast_during_a_pause_count_when_it_ends():
    game = morning().clock("pause")
    for name in ("wolf", "v3", "v4", "v5"):
        game.taps(name, "v2")
    assert game.taps("v2", "v3").dead == {"v1"}
    assert game.clock("resume").dead == {"v1", "v2"}


def test_nothing_moves_on_until_the_game_master_confirms_and_an_undo_keeps_his_ballots():
    game = led_morning(phones={"does_wait_for_game_master": True})
    for name in ("wolf", "v3", "v4", "v5"):
        game.taps(name, "v2")
    assert game.taps("v2", "v3").dead == {"v1"}
    corrected = tuple(Ballot(voter, 3) for voter in (0, 2, 4, 5))
    assert game.move(MASTER, Play("all", "vote", ballots=corrected)).dead == {"v1", "v3"}
    assert game.undo().screen.step.ballots == ((0, 3), (2, 3), (3, 2), (4, 3), (5, 3))


def test_when_someone_leaves_in_mid_vote_the_other_ballots_stay():
    game = led_morning(SHERIFF).taps("v2", "wolf").taps("v3", "v5").taps("v5", "v2")
    assert action(game.move(MASTER, Leave(game.seat("v5")))) == "delegate"
    assert game.taps("v5", "v4").screen.step.ballots == (game.seats("v2", "wolf"),)


def test_everyone_hears_that_a_vote_is_dropped():
    game = morning(goat="scapegoat").taps("v2", "v3").taps("v3", "v2").waits()
    game.taps("goat", "wolf", "v2", "v3", "v4", "v5").until("werewolves")
    assert game.told(None, notices.Dropped) == []
    game.taps("wolf", "v2").waits()
    assert game.screen.news[-2:] == game["v3"].public.news[-2:] == (notices.Dropped("vote"), notices.Night(3))


@pytest.mark.parametrize(("role", "told"), [("idiot", [notices.Dropped("delegate")]), ("villager", [])])
def test_everyone_hears_that_an_idiot_sheriff_has_no_successor(role, told):
    game = Phones(SHERIFF, wolf="werewolf", him=role, **villagers(4)).until("all").taps("v1", "him").waits()
    game.until("werewolves").taps("wolf", "him").waits()
    assert game.told(None, notices.Dropped) == told


def test_with_a_game_master_a_pretended_servant_looks_like_a_real_one():
    def after_a_death(*lovers):
        roles = {"wolf": "werewolf", "cupid": "cupid", "maid": "devoted-servant", **villagers(4)}
        game = Phones(master=True, phones={"does_wait_for_game_master": True}, **roles)
        game.move(MASTER, Play("cupid", "charm", tuple(map(Target, game.seats(*lovers)))))
        game.move(MASTER, Play("lovers", "meet-each-other"))
        return game.move(MASTER, Play("werewolves", "eat", (Target(game.seat("v1")),)))

    real, pretended = after_a_death("v2", "v3"), after_a_death("v2", "maid")
    assert (real["maid"].ask.action, pretended["maid"].ask.action) == ("steal-role", "suspect")
    with refused("NOT_TARGETABLE"):
        pretended.move(MASTER, Play("devoted-servant", "steal-role", (Target(pretended.seat("v1")),)))
    for card in (None, "villager"):
        assert (real["v4"], real.told("v4"), real.screen) == (pretended["v4"], pretended.told("v4"), pretended.screen)
        assert real.screen.players[real.seat("v1")].role == card
        for game in (real, pretended) if card is None else ():
            game.move(MASTER, Play("devoted-servant", "steal-role"))
