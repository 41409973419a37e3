"""What a game master has beyond the plays themselves: prompts, undo, leaving, and a start without a sign-up."""

import pytest

from tests.games.werewolves.client import NO_SUCH_ID, Master, error_of, new_account
from tests.support.callers import WEREWOLVES_ADMIN, ok
from tests.support.servers import race

VILLAGE = ("werewolf", "witch", "villager", "villager", "villager")


def undo(master, **options):
    return master.call("POST", f"{master.path}/undo", **options)


def test_the_prompt_names_the_play_its_players_and_its_legal_targets(master):
    master.create(*VILLAGE)
    wolf, witch, *others = master.ids
    assert master.get("/prompt") == {
        "source": "werewolves",
        "action": "eat",
        "players": [wolf],
        "takes": "targets",
        "canSkip": False,
        "targets": [witch, *others],
        "minTargets": 1,
        "maxTargets": 1,
        "canJudgeRequestAnotherVote": False,
    }
    master.play("werewolves", "eat", 2)
    potions = master.get("/prompt")
    assert (potions["canSkip"], potions["lifePotionTargets"]) == (True, [others[0]])
    master.play("witch", "use-potion")
    assert master.get("/prompt")["voters"] == [wolf, witch, *others[1:]]
    master.cancel()
    assert error_of(master.call("GET", f"{master.path}/prompt")) == "NO_MORE_PLAY_ALLOWED"


def test_undo_goes_back_through_every_game_that_there_was(master):
    def snapshot():
        return master.get(), master.get("/history")

    master.create(*VILLAGE)
    earlier = []
    for step in (
        lambda: master.play("werewolves", "eat", 2),
        lambda: master.play("witch", "use-potion", targets=[{"player": master.ids[2], "hasDrankLifePotion": True}]),
        lambda: ok(master.call("DELETE", f"{master.path}/players/{master.ids[4]}")),
        lambda: master.play("all", "vote", votes={1: 3}),
        lambda: master.play("werewolves", "eat", 2),
        lambda: master.play("witch", "use-potion", targets=[{"player": master.ids[0], "hasDrankDeathPotion": True}]),
    ):
        earlier.append(snapshot())
        step()
    assert ok(master.call("PATCH", master.path, {"review": {"rating": 5}}))["status"] == "done"
    for game, history in reversed(earlier):
        assert ok(undo(master)) == game
        assert snapshot() == (game, history)
    assert error_of(undo(master)) == "BAD_REQUEST"


def test_a_play_after_an_undo_takes_the_place_of_the_old_one(master):
    master.create(*VILLAGE)
    master.play("werewolves", "eat", 2)
    ok(undo(master))
    master.play("werewolves", "eat", 3)
    assert [entry["play"]["targets"][0]["player"]["name"] for entry in master.get("/history")] == ["P3"]


def test_undo_stops_at_a_reset_and_at_a_cancellation(master):
    master.create(*VILLAGE)
    master.play("werewolves", "eat", 2)
    ok(master.call("PATCH", f"{master.path}/reset"))
    assert error_of(undo(master)) == "BAD_REQUEST"
    master.play("werewolves", "eat", 2)
    master.cancel()
    assert error_of(undo(master)) == "NO_MORE_PLAY_ALLOWED"


def test_a_retried_undo_takes_back_one_play(master):
    master.create(*VILLAGE)
    master.play("werewolves", "eat", 2)
    master.play("witch", "use-potion")
    assert [ok(undo(master, headers={"Idempotency-Key": "k"}))["tick"] for _ in range(2)] == [2, 2]


def test_of_racing_undos_of_endings_one_game_plays_again(master):
    ended = []
    for _ in range(4):
        master.create(*VILLAGE)
        ended.append(master.path)
        ok(master.call("DELETE", f"{master.path}/players/{master.ids[0]}"))
    answers = race(4, lambda number: master.call("POST", f"{ended[number]}/undo"))
    assert [error_of(answer) for answer in answers if not answer.is_success] == ["GAME_MASTER_HAS_ON_GOING_GAMES"] * 3


def test_leaving_is_a_death_with_an_entry_of_its_own(master):
    master.create(*VILLAGE)
    game = ok(master.call("DELETE", f"{master.path}/players/{master.ids[2]}"))
    assert (game["players"][2]["murdered"], game["tick"]) == ({"by": "all", "of": "leave"}, 2)
    assert master.get("/history?play-action=leave")[0]["deadPlayers"] == [game["players"][2]]
    refusals = [master.call("DELETE", f"{master.path}/players/{who}") for who in (master.ids[2], NO_SUCH_ID, "2")]
    assert list(map(error_of, refusals)) == ["NOT_TARGETABLE", "NOT_TARGETABLE", "BAD_REQUEST"]


@pytest.mark.parametrize(
    ("method", "route"), [("GET", "prompt"), ("POST", "undo"), ("DELETE", f"players/{NO_SUCH_ID}")]
)
def test_they_are_for_the_owner_alone(http, master, method, route):
    master.create(*VILLAGE)
    assert error_of(Master(http).call(method, f"{master.path}/{route}")) == "GAME_DOESNT_BELONG_TO_USER"
    assert error_of(Master(http, WEREWOLVES_ADMIN).call(method, f"{master.path}/{route}")) == "UNAUTHORIZED"


def test_a_guest_keeps_his_games_when_he_signs_up(http):
    guest = Master(http, {"Authorization": f"Bearer {ok(http.post('/werewolves/guests'))['token']}"})
    before = guest.create(*VILLAGE)["gameMaster"]
    assert ("email" in before, before["registration"]) == (False, {"method": "guest"})

    taken, account = new_account(), new_account()
    ok(http.post("/werewolves/users", json=taken))
    assert error_of(guest.call("POST", "/guests/sign-up", taken)) == "EMAIL_EXISTS"
    after = ok(guest.call("POST", "/guests/sign-up", account))
    assert error_of(guest.call("POST", "/guests/sign-up", new_account())) == "BAD_REQUEST"

    token = ok(http.post("/werewolves/users/login", json=account))["token"]
    (game,) = ok(Master(http, {"Authorization": f"Bearer {token}"}).call("GET", "/games"))
    assert game["gameMaster"] == after
    assert (after["_id"], after["email"], after["registration"]) == (
        before["_id"],
        account["email"],
        {"method": "local"},
    )
