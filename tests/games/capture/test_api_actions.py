import pytest
from sqlalchemy import Engine, event

from tests.games.capture.clubs import NOBODY, Club, error, ok
from tests.support.servers import race


def shown_actions(result):
    return {each["uuid"]: each["action"] for each in result["targetStates"] if each["action"] != "UNKNOWN"}


def test_a_grap_takes_the_flag(ants):
    ground = ants.open("training")
    holder = ants.holder(ground)
    (thief,) = set(ants.players) - {holder}
    assert ants.act(ground, thief, "GRAP", holder) == {
        "round": 0,
        "maxRound": 100,
        "state": "READY",
        "haveFlag": False,
        "hasFlag": True,
        "gameOver": False,
        "accepted": True,
        "targetState": {"uuid": holder, "state": "READY", "action": "UNKNOWN", "hasFlag": True},
    }
    ok(ants("POST", f"{ground}/turn"), 204)
    assert ants.holder(ground) == thief
    assert ants.act(ground, thief, "GETREADY", "ignored") == {
        "round": 1,
        "maxRound": 100,
        "state": "READY",
        "haveFlag": True,
        "hasFlag": False,
        "gameOver": False,
        "accepted": True,
    }


@pytest.mark.parametrize(("sent", "meant"), [("fetch", "CATCH"), ("Grab", "GRAP"), ("nothing", "NOTHING")])
def test_actions_have_other_spellings(ants, sent, meant):
    ground, (one, other) = ants.open("training"), ants.players
    ants.act(ground, one, sent, other.upper())
    assert ants.act(ground, other, "look", one)["targetState"]["action"] == meant


def test_refusals_come_in_order_and_use_up_nothing(http, admin, ants, bees):
    ground, (ant, mate), stranger = ants.compete(bees), ants.players, Club(http, size=1)
    assert error(ants.attempt(f"/competition/{NOBODY}", NOBODY, "DANCE", round=9)) == 412
    assert error(stranger.attempt(ground, stranger.players[0], "DANCE", round=9)) == 403
    assert error(admin("POST", f"{ground}/user/{ant}/action/CATCH")) == 403
    for player in bees.players[0], NOBODY, "%00":
        assert error(ants.attempt(ground, player, "DANCE", round=9)) == 403
        assert error(ants("GET", f"{ground}/user/{player}")) == 403
    for action in ["DANCE"], ["UNKNOWN"], ["paß", mate], ["PUSH"], ["PUSH", ant], ["LOOK", stranger.players[0]]:
        assert error(ants.attempt(ground, ant, *action, round=9)) == 400
    assert error(ants.attempt(ground, ant, "CATCH", round=9)) == 409
    assert error(ants.attempt(ground, ant, "LOOK", mate, round=9)) == 409
    assert ants.act(ground, ant, "CATCH", round=0)["accepted"]


def test_an_action_that_is_turned_down_shows_no_more_than_a_look(ants, bees):
    ground, (ant, observer), bee = ants.compete(bees), ants.players, bees.players[0]
    bees.act(ground, bee, "CATCH")
    ants.act(ground, observer, "OBSERVE")
    ants.act(ground, ant, "NOTHING")
    turned_down = {"accepted": False, "reason": "the player has already entered NOTHING in this round"}
    assert ants.act(ground, ant, "PUSH", bee) == ants.act(ground, ant, "LOOK", bee) | turned_down
    assert "targetStates" not in ants.act(ground, ant, "OBSERVE")


@pytest.mark.parametrize(
    ("settings", "looked", "observed"),
    [({}, False, True), ({"lookShowsActions": True}, True, True), ({"sealed": True}, False, False)],
)
def test_what_a_ground_shows_of_an_opponents_action(ants, bees, settings, looked, observed):
    ground, ant, bee = ants.compete(bees, **settings), ants.players[0], bees.players[0]
    assert shown_actions(ants.act(ground, ant, "OBSERVE")) == {ant: "OBSERVE"}
    bees.act(ground, bee, "CATCH")
    assert (ants.act(ground, ant, "LOOK", bee)["targetState"]["action"] == "CATCH") is looked
    assert (bee in shown_actions(ants.act(ground, ant, "OBSERVE"))) is observed


def test_before_the_start_and_after_the_end_only_looking_works(ants):
    ground, (ant, mate) = ants.open("competition"), ants.players
    looked = ants.act(ground, ant, "LOOK", mate)
    assert (looked["accepted"], looked["state"], looked["hasFlag"], ants.holder(ground)) == (True, "READY", False, None)
    assert not ants.act(ground, ant, "CATCH")["accepted"]
    ok(ants("DELETE", ground), 204)
    late = ants.act(ground, ant, "CATCH")
    assert (late["accepted"], late["gameOver"]) == (False, True)


def test_the_players_are_those_on_the_team_at_the_start(ants, bees):
    ground, in_time = ants.open("competition"), ants.sign("in_time")
    ok(ants("DELETE", f"/player/{ants.players[0]}"), 204)
    ok(bees("POST", f"{ground}/join"))
    late = ants.sign("late")
    seated = [each["uuid"] for each in ants.act(ground, in_time, "OBSERVE")["targetStates"]]
    assert seated == [ants.players[1], in_time, *bees.players]
    result = ants.act(ground, late, "GETREADY")
    assert (result["accepted"], result["state"], ants.get(f"{ground}/user/{late}")) == (False, "UNKNOWN", False)
    assert bees.act(ground, bees.players[0], "PUSH", late)["targetState"]["state"] == "UNKNOWN"
    assert error(bees.attempt(ground, late, "CATCH")) == 403


def test_a_deleted_player_is_unknown_on_every_ground_and_drops_the_flag(ants, bees):
    training, hosted, joined = ants.open("training"), ants.compete(bees), bees.compete(ants)
    gone = ants.holder(training)
    ok(ants("DELETE", f"/player/{gone}"), 204)
    for ground in training, hosted, joined:
        result = ants.act(ground, gone, "CATCH")
        assert (result["accepted"], result["state"], result["haveFlag"]) == (False, "UNKNOWN", False)
    ok(ants("POST", f"{training}/turn"), 204)
    assert {gone, ants.holder(training)} == set(ants.players)


def test_one_of_a_players_racing_actions_stands(ants):
    ground, (ant, mate) = ants.open("training"), ants.players
    actions = ["CATCH", "PUSH", "GRAP", "PASS", "NOTHING", "GETREADY"] * 2
    results = race(12, lambda number: ants.act(ground, ant, actions[number], mate))
    accepted = [action for action, result in zip(actions, results, strict=True) if result["accepted"]]
    assert accepted == [ants.act(ground, mate, "LOOK", ant)["targetState"]["action"]]


def test_forty_actions_at_once_all_count(http):
    ants, bees = Club(http, size=20), Club(http, size=20)
    ground, bots = ants.compete(bees), [(club, player) for club in (ants, bees) for player in club.players]
    results = race(40, lambda number: bots[number][0].act(ground, bots[number][1], "OBSERVE", round=0))
    assert sorted(len(shown_actions(result)) for result in results) == list(range(1, 41))


def test_an_action_that_races_the_turn_counts_in_the_round_that_its_result_names(http):
    club = Club(http, size=9)
    ground, (victim, *pushers) = club.open("training"), club.players
    _, *results = race(
        9, lambda n: club.act(ground, pushers[n - 1], "PUSH", victim) if n else club("POST", f"{ground}/turn")
    )
    for pusher, result in zip(pushers, results, strict=True):
        seen = club.act(ground, victim, "LOOK", pusher)["targetState"]
        assert (seen["state"], seen["action"]) == [("BANNED", "UNKNOWN"), ("READY", "PUSH")][result["round"]]


def test_a_retry_gets_the_first_answer_and_spares_the_next_round(ants):
    ground, ant = ants.open("training"), ants.players[0]
    first = ants.act(ground, ant, "CATCH", key="k")
    ok(ants("POST", f"{ground}/turn"), 204)
    assert ants.act(ground, ant, "CATCH", key="k") == first
    assert error(ants.attempt(ground, ant, "NOTHING", key="k")) == 400
    assert ants.act(ground, ant, "NOTHING")["accepted"]


def test_teams_do_not_share_keys(ants, bees):
    ground = ants.compete(bees)
    assert all(club.act(ground, club.players[0], "CATCH", key="k")["accepted"] for club in (ants, bees))


@pytest.fixture
def statements():
    sent = []

    def note(connection, cursor, statement, *rest):
        sent.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield sent
    event.remove(Engine, "before_cursor_execute", note)


def test_looking_asks_the_database_nothing_and_acting_reads_no_records(admin, ants, statements):
    ok(admin("DELETE", "/admin/competitions"), 204)  # their clocks would make statements of their own
    ground, (ant, mate) = ants.open("training"), ants.players
    statements.clear()
    ants.act(ground, ant, "LOOK", mate)
    assert ants.holder(ground)
    assert statements == []
    ants.act(ground, ant, "GRAP", mate)
    assert statements
    assert [statement for statement in statements if "ctc_" in statement] == []
