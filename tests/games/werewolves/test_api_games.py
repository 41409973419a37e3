import pytest

from tests.games.werewolves.client import NO_SUCH_ID, Master, error_of, players
from tests.support.callers import WEREWOLVES_ADMIN, ok
from tests.support.servers import http_client, race, running_server

PLAIN = ("werewolf", *["villager"] * 7)


def four_plays(master, **creation):
    master.create(*PLAIN, **creation)
    master.play("werewolves", "eat", 1)
    master.play("all", "vote", votes={0: 2})
    master.play("werewolves", "eat", 3)
    return master.play("all", "vote", votes={0: 4})


def ticks(entries):
    return [entry["tick"] for entry in entries]


def test_a_new_game(master):
    game = master.create(*PLAIN, options={}, additionalCards=[], unknown={"fields": "are ignored"})
    assert list(game) == [
        "_id",
        "gameMaster",
        "players",
        "turn",
        "phase",
        "tick",
        "status",
        "waiting",
        "options",
        "history",
        "createdAt",
        "updatedAt",
    ]
    assert (game["turn"], game["phase"], game["tick"], game["status"], game["history"]) == (
        1,
        "night",
        1,
        "playing",
        [],
    )
    assert game["waiting"] == [{"for": "all", "to": "elect-sheriff"}, {"for": "werewolves", "to": "eat"}]
    assert game["players"][0] == {
        "_id": master.ids[0],
        "name": "P0",
        "position": 0,
        "isAlive": True,
        "role": {"original": "werewolf", "current": "werewolf", "isRevealed": False},
        "side": {"original": "werewolves", "current": "werewolves"},
    }
    assert master.get() == game


def test_names_lose_their_tags_and_outer_spaces(master):
    names = {" <b>Ana</b> ": "Ana", "李": "李", "\"&'>": "\"&'>", f"<i>{'é' * 30}</i>": "é" * 30}
    game = master.start(
        {"players": [player | {"name": name} for player, name in zip(players(*PLAIN[:4]), names, strict=True)]}
    )
    assert [player["name"] for player in game["players"]] == list(names.values())


@pytest.mark.parametrize(
    ("asked", "group", "expected"),
    [
        (
            {"electedAt": {"turn": 2}},
            "sheriff",
            {"isEnabled": True, "electedAt": {"turn": 2, "phase": "night"}, "hasDoubledVote": True},
        ),
        ({"enabled": False}, "sheriff", {"isEnabled": False}),
        ({"enabled": False, "isEnabled": True}, "sheriff", {"isEnabled": True}),
        ({"doesTakeHisRevenge": False}, "ancient", {"livesCountAgainstWerewolves": 2, "isRevealedOnSurvival": True}),
        ({"doesTakeHisRevenge": True, "livesCountAgainstWerewolves": 2}, "ancient", {"isRevealedOnSurvival": False}),
    ],
)
def test_options_are_merged_over_the_defaults_as_earlier_clients_mean_them(master, asked, group, expected):
    options = master.create(*PLAIN, options={"roles": {group: asked}})["options"]
    assert {name: options["roles"][group][name] for name in expected} == expected
    assert "enabled" not in options["roles"]["sheriff"]
    assert (options["repartition"], options["roles"]["raven"]) == ({"isHidden": False}, {"markPenalty": 2})


def test_attributes_are_absent_until_the_first_and_then_stay(master):
    master.create("werewolf", "seer", "scapegoat", "villager", "villager")
    seen = master.play("seer", "look", 0)["players"]
    assert seen[0]["attributes"] == [{"name": "seen", "source": "seer", "remainingPhases": 1}]
    after = master.play("werewolves", "eat", 1)["players"]
    assert [player.get("attributes", "absent") for player in after[:3]] == [[], [], "absent"]
    master.play("all", "vote", votes={3: 4, 4: 3})
    [ban] = master.play("scapegoat", "ban-voting", 3)["players"][3]["attributes"]
    assert ban == {"name": "cant-vote", "source": "scapegoat", "remainingPhases": 2, "activeAt": {"turn": 2}}


def test_entries_hold_what_was_played(master):
    cards = [{"role": role, "for": "thief"} for role in ("dog-wolf", "seer")]
    game = master.create("werewolf", "thief", "witch", "stuttering-judge", "villager", additionalCards=cards)
    card = game["additionalCards"][0]
    master.play("thief", "choose-card", card=card["_id"], targets=[], votes={})
    master.play("dog-wolf", "choose-side", side="villagers", doesJudgeRequestAnotherVote=False)
    master.play("stuttering-judge", "choose-sign")
    master.play("werewolves", "eat", 4)
    potions = [
        {"player": master.ids[4], "potion": {"life": True}},
        {"player": master.ids[1], "hasDrankDeathPotion": True, "isInfected": False},
    ]
    dawn = master.play("witch", "use-potion", targets=potions)["players"]
    game = master.play("all", "vote", votes={0: 2}, doesJudgeRequestAnotherVote=True)
    dusk = game["players"]

    theft, side, sign, _, witch, vote = master.get("/history")
    assert theft["play"]["card"] == card | {"isUsed": True}
    assert side["play"]["side"] == "villagers"
    assert sign["play"].keys() == {"source", "action"}
    assert witch["play"]["targets"] == [
        {"player": dawn[4], "hasDrankLifePotion": True},
        {"player": dawn[1], "hasDrankDeathPotion": True},
    ]
    assert (witch["phase"], witch["gameId"], witch["deadPlayers"], witch["revealedPlayers"]) == (
        "night",
        game["_id"],
        [dawn[1]],
        [dawn[1]],
    )
    assert vote["play"] == {
        "source": {"name": "all", "players": [dusk[0], *dusk[2:]]},
        "action": "vote",
        "votes": [{"from": dusk[0], "for": dusk[2]}],
        "votesResult": "death",
        "targets": [{"player": dusk[2]}],
        "doesJudgeRequestAnotherVote": True,
    }
    assert game["waiting"] == [{"for": "all", "to": "vote", "cause": "stuttering-judge-request"}]


def test_when_nobody_wins_by_is_null(master):
    master.create("werewolf", "hunter", "villager", "villager")
    master.play("werewolves", "eat", 2)
    master.play("all", "vote", votes={0: 3})
    master.play("werewolves", "eat", 1)
    game = master.play("hunter", "shoot", 0)
    assert (game["status"], game["won"]) == ("done", {"by": None})


def test_history_is_limited_and_filtered(master):
    assert ticks(four_plays(master)["history"]) == [4, 3, 2]
    for limit, expected in {0: [4, 3, 2, 1], 1: [4], 4: [4, 3, 2, 1], 10**18: [4, 3, 2, 1]}.items():
        assert ticks(master.get(f"?history-limit={limit}")["history"]) == expected
    assert master.get("/history") == master.get("?history-limit=0")["history"][::-1]
    assert ticks(master.get("/history?play-source=werewolves")) == [1, 3]
    assert ticks(master.get("/history?play-action=vote")) == [2, 4]
    assert master.get("/history?play-source=werewolves&play-action=vote") == []


def test_a_reset_goes_back_to_the_deal_and_forgets_the_history(master):
    cards = [{"role": "seer", "for": "thief"}, {"role": "witch", "for": "thief"}]
    dealt = master.create("werewolf", "thief", "villager", "villager", additionalCards=cards)
    entries = []
    for _ in range(2):
        entries += master.play("thief", "choose-card", card=dealt["additionalCards"][0]["_id"])["history"]
        assert master.get("/history") == entries[-1:]
        again = ok(master.call("PATCH", f"{master.path}/reset"))
        assert again == dealt | {"updatedAt": again["updatedAt"]}
        assert master.get("/history") == []
    assert entries[0]["_id"] != entries[1]["_id"]


def test_a_game_is_canceled_while_playing_and_reviewed_once_ended(master):
    def review(**fields):
        return master.call("PATCH", master.path, {"review": fields})

    master.create(*PLAIN)
    assert error_of(review(rating=3)) == "BAD_REQUEST"
    assert ok(master.cancel())["status"] == "canceled"
    assert error_of(master.cancel()) == "BAD_REQUEST"
    assert error_of(master.try_play("seer", "look")) == "NO_MORE_PLAY_ALLOWED"
    assert error_of(master.call("PATCH", f"{master.path}/reset")) == "CANT_BE_RESET"
    assert ok(review(rating=0))["review"] == {"rating": 0, "dysfunctionFound": False}
    full = {"rating": 4.5, "comment": "Long night", "dysfunctionFound": True}
    assert ok(review(**full))["review"] == master.get()["review"] == full
    for wrong in (
        {},
        {"rating": 6},
        {"rating": True},
        *({"rating": 1, "comment": text} for text in ("", "x" * 501, "\0")),
    ):
        assert error_of(review(**wrong)) == "BAD_REQUEST"
    for body in ({}, {"status": "playing"}, {"status": "canceled", "review": full}):
        assert error_of(master.call("PATCH", master.path, body)) == "BAD_REQUEST"


def test_lists_hold_a_users_own_games_and_the_admins_all(http, master):
    first = four_plays(master)["_id"]
    ok(master.cancel())
    second, other = master.create(*PLAIN)["_id"], Master(http).create(*PLAIN)["_id"]
    assert ok(master.call("GET", "/games?fields=status")) == [
        {"_id": first, "status": "canceled"},
        {"_id": second, "status": "playing"},
    ]
    assert ok(master.call("GET", "/games?status=playing")) == [master.game]
    assert len(ok(master.call("GET", "/games?history-limit=0"))[0]["history"]) == 4
    everyones = ok(Master(http, WEREWOLVES_ADMIN).call("GET", "/games?fields=_id"))
    assert everyones[-3:] == [{"_id": first}, {"_id": second}, {"_id": other}]


def test_a_game_is_its_owners_and_the_admin_only_reads(http, master):
    game = master.create(*PLAIN)
    stranger, admin = Master(http), Master(http, WEREWOLVES_ADMIN)
    reads = [("GET", "", None), ("GET", "/history", None)]
    moves = [
        ("POST", "/play", {"source": "all", "action": "vote"}),
        ("PATCH", "", {"status": "canceled"}),
        ("PATCH", "/reset", None),
    ]
    for method, suffix, body in reads + moves:
        for path in (master.path, f"/games/{NO_SUCH_ID}"):
            assert error_of(stranger.call(method, path + suffix, body)) == "GAME_DOESNT_BELONG_TO_USER"
        assert error_of(stranger.call(method, f"/games/{NO_SUCH_ID.upper()}{suffix}", body)) == "BAD_REQUEST"
    for method, suffix, body in moves:
        assert error_of(admin.call(method, master.path + suffix, body)) == "UNAUTHORIZED"
    assert error_of(stranger.call("POST", f"{master.path}/play", {"source": "ghost"})) == "BAD_REQUEST"
    assert error_of(admin.call("GET", f"/games/{NO_SUCH_ID}")) == "NOT_FOUND"
    assert ok(admin.call("GET", master.path)) == game


def test_of_racing_creations_one_wins(master):
    answers = race(6, lambda _: master.call("POST", "/games", {"players": players(*PLAIN)}))
    assert [error_of(answer) for answer in answers if answer.is_error] == ["GAME_MASTER_HAS_ON_GOING_GAMES"] * 5
    assert (
        error_of(master.call("POST", "/games", {"players": players(*PLAIN[:1]) * 4}))
        == "GAME_MASTER_HAS_ON_GOING_GAMES"
    )
    assert error_of(master.call("POST", "/games", {"players": []})) == "BAD_REQUEST"


def test_of_racing_plays_one_wins(master):
    master.create(*PLAIN)
    answers = race(6, lambda number: master.try_play("werewolves", "eat", number + 1))
    assert [error_of(answer) for answer in answers if answer.is_error] == ["BAD_PLAY_SOURCE"] * 5
    assert sum(not player["isAlive"] for player in master.get()["players"]) == 1


def test_a_retried_tie_is_not_taken_for_its_run_off(master):
    master.create(*PLAIN)
    master.play("werewolves", "eat", 1)
    key = {"Idempotency-Key": "the tie"}
    first, retry = (master.play("all", "vote", votes={2: 3, 3: 2}, headers=key) for _ in range(2))
    assert first == retry == master.get()
    assert error_of(master.try_play("all", "vote", votes={2: 3}, headers=key)) == "BAD_REQUEST"


def test_a_restart_keeps_the_token_the_history_and_the_shot_that_is_owed(tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        master = Master(http)
        master.create("werewolf", "hunter", "villager", "villager")
        before = master.play("werewolves", "eat", 1)
    with running_server(tmp_path) as server, http_client(server.url) as master.http:
        assert master.get("?history-limit=0") == before
        assert master.play("hunter", "shoot", 0)["won"]["by"] == "villagers"
