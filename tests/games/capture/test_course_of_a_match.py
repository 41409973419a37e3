import msgspec
import pytest
from msgspec.structs import replace

from parlour.core import Chance
from parlour.games.capture.rules import ADMIN, COMPETITION, TRAINING, Config, End, Join, Reason, Turn
from parlour.games.capture.rules.facts import Ended
from tests.games.capture.pitch import A, B, Pitch, refused


def test_a_training_starts_at_once_and_has_no_clock():
    pitch = Pitch(training=True, started=False)
    assert (pitch.ground.status, pitch.down) == ("running", {})
    assert pitch.holder in A.players
    assert TRAINING.deadline(TRAINING.resume(pitch.play().ground, 99)) is None


def test_a_competition_waits_for_a_second_team():
    pitch = Pitch(started=False)
    assert (pitch.ground.status, pitch.holder, COMPETITION.deadline(pitch.ground)) == ("open", None, None)


def test_anyone_on_the_teams_at_the_start_may_get_the_flag():
    holders = {Pitch(started=False, seed=seed).move("b", Join(B, ("a1", "a7"))).holder for seed in range(60)}
    assert holders == {"a1", "a7", *B.players}


@pytest.mark.parametrize("game", [TRAINING, COMPETITION])
def test_a_team_without_players_opens_nothing(game):
    with refused(Reason.NO_PLAYERS):
        game.setup(Config(replace(A, players=())), 0, Chance(b""))


@pytest.mark.parametrize(
    ("started", "join", "reason"),
    [
        (False, Join(replace(B, players=()), A.players), Reason.NO_PLAYERS),
        (False, Join(B, ()), Reason.NO_PLAYERS),
        (False, Join(A, A.players), Reason.OWN_COMPETITION),
        (True, Join(replace(B, id="c"), A.players), Reason.NOT_OPEN),
    ],
)
def test_joining_takes_an_open_competition_and_two_teams_with_players(started, join, reason):
    with refused(reason):
        Pitch(started=started).move(join.challenger.id, join)


def test_rounds_end_on_a_grid_however_late_the_timer_fires():
    pitch = Pitch(started=False, round_millis=100).move("b", Join(B, A.players), now=5000)
    assert COMPETITION.deadline(pitch.ground) == 5100
    assert COMPETITION.deadline(pitch.play(late_by=37).play(late_by=450).ground) == 5300


def test_after_downtime_the_open_round_has_its_full_time_and_keeps_its_actions():
    ground = Pitch(round_millis=100).play().enter("b1 grap a1").ground
    assert COMPETITION.resume(ground, 90_000) == replace(ground, ends_at=90_100)


def test_no_team_can_hurry_a_competition():
    with refused(Reason.NOT_A_TRAINING):
        Pitch().move("a", Turn())


def test_the_higher_score_wins_after_the_last_round():
    pitch = Pitch(flag="a1", rounds=3).play().play("b1 grap a1").play()
    assert (pitch.ground.status, COMPETITION.deadline(pitch.ground)) == ("over", None)
    assert pitch.events[-1].fact == Ended("b", early=False)


def test_equal_scores_are_a_draw():
    pitch = Pitch(flag="a1", rounds=2).play().play("b1 grap a1")
    assert (pitch.ground.status, pitch.ground.winner) == ("over", None)


def test_a_finished_training_ignores_further_turns():
    pitch = Pitch(training=True, rounds=1).play().play()
    assert (pitch.ground.round, pitch.scores, pitch.ground.winner) == (1, [1], "a")


def test_a_team_that_leaves_forfeits_whatever_the_score_and_for_good():
    pitch = Pitch(flag="a1").play().move("a", End()).move("b", End()).move(ADMIN, End())
    assert (pitch.ground.status, pitch.ground.winner) == ("over", "b")


@pytest.mark.parametrize(("actor", "before"), [(ADMIN, {}), ("a", {"started": False}), ("a", {"training": True})])
def test_nobody_wins_any_other_early_end(actor, before):
    assert Pitch(**before).move(actor, End()).events[-1].fact == Ended(None, early=True)


@pytest.mark.parametrize("move", [End(), Turn()])
def test_a_stranger_has_no_say(move):
    with refused(Reason.NOT_YOUR_GROUND):
        Pitch(training=True).move("c", move)


def test_the_state_does_not_grow_with_the_rounds():
    pitch = Pitch(rounds=1000)
    sizes = [len(msgspec.msgpack.encode(pitch.play("a2 catch").ground)) for _ in range(500)]
    assert sizes[-1] - sizes[0] < 16  # its counters get wider
