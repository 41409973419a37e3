"""Holds a server to the notes that `make.play_games` took, however long ago and in whichever release."""

from datetime import timedelta

import jwt

from tests.support.callers import ok
from tests.support.servers import eventually

# These follow the time of day or the server's address.
PASSING = {"endsAt", "url", "joinUrl"}


def with_fresh_tokens(server, http, notes):
    """Accounts' tokens run out. Seats' and teams' don't."""
    werewolves = notes["werewolves"]
    claims = jwt.decode(werewolves["tokens"]["guest"]["Authorization"].split()[1], options={"verify_signature": False})
    tokens = {
        "account": ok(http.post("/werewolves/users/login", json=werewolves["account"]))["token"],
        "guest": server.application.services.credentials.sign({"userId": claims["userId"]}, timedelta(days=1)),
    }
    headers = {who: {"Authorization": f"Bearer {token}"} for who, token in tokens.items()}
    return notes | {"werewolves": werewolves | {"tokens": headers}}


def read_everything(http, notes):
    for path, who, then in notes["answers"]:
        now = ok(http.get(path, headers=notes["werewolves"]["tokens"][who] if isinstance(who, str) else who))
        assert _as_far_as(then, now) == then, path


def _as_far_as(then, now):
    """`now`, without the fields that later releases have added, and with those that may pass as they were."""
    if isinstance(then, dict) and isinstance(now, dict):
        passing = PASSING | ({"elapsed_ms"} if then.get("status") == "playing" else set())
        return {key: then[key] if key in passing else _as_far_as(then[key], now.get(key)) for key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [_as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def continue_everything(http, notes):
    _continue_minesweeper(http, **notes["minesweeper"])
    _continue_ctc(http, **notes["ctc"])
    _continue_werewolves(http, notes["werewolves"])


def _continue_minesweeper(http, playing, paused, daily):
    ok(http.post(f"{paused}/resume"))
    for game in (playing, paused):
        ok(http.post(f"{game}/minefield/4/0/shovel"))
        assert ok(http.get(game))["status"] == "won"
        assert ok(http.get(f"{game}/replay"))
    field = ok(http.get(daily))["field"]
    x, y = next((x, y) for x, column in enumerate(field) for y, cell in enumerate(column) if cell == "unknown")
    ok(http.post(f"{daily}/minefield/{x}/{y}/shovel"))
    assert ok(http.get(daily))["field"][x][y] != "unknown"


def _continue_ctc(http, competition, training, tournament):
    path, team, player = competition["path"], competition["team"], competition["player"]
    seen = ok(http.post(f"{path}/user/{player}/action/LOOK/target/{player}", headers=team))
    assert (seen["round"], seen["targetState"]["action"]) == (0, "CATCH")
    ok(http.delete(path, headers=team))
    assert ok(http.get(path, headers=team))["gameOver"]

    ok(http.post(f"{training['path']}/turn", headers=training["team"]))
    score = ok(http.get(training["path"], headers=training["team"]))
    assert (score["round"], score["gameOver"]) == (3, True)

    match = ok(http.get("/ctc/next", headers=tournament["team"]))["competition"]
    ok(http.post(f"/ctc/competition/{match}/join", headers=tournament["team"]))
    eventually(lambda: ok(http.get(tournament["path"]))["status"] == "over")
    assert ok(http.get(f"/ctc/competition/{match}", headers=tournament["team"]))["round"] == 2


def _continue_werewolves(http, notes):
    for game in notes["games"]:
        path, master = game["path"], notes["tokens"][game["who"]]
        ok(http.post(f"{path}/undo", headers=master))  # to a state that the old release stored
        for play in game["story"][game["played"] - 1 :]:
            after = ok(http.post(f"{path}/play", json=play, headers=master))
        assert (after["status"], after["won"]["by"]) == ("done", "villagers")
        history = ok(http.get(f"{path}/history", headers=master))
        assert [entry["play"]["action"] for entry in history] == ["look", "eat", "vote"]

    host, table, seats = notes["tokens"]["account"], notes["table"]["path"], notes["table"]["seats"]
    ok(http.post(f"{table}/clock", json={"change": "resume"}, headers=host))
    ballot = {
        "action": "elect-sheriff",
        "targets": [{"player": ok(http.get("/werewolves/seat", headers=seats[0]))["me"]["_id"]}],
    }
    ok(http.post("/werewolves/seat/play", json=ballot, headers=seats[1]))
    ok(http.post(f"{table}/clock", json={"change": "skip"}, headers=host))
    assert "counted" in [notice["type"] for notice in ok(http.get("/werewolves/seat", headers=seats[2]))["news"]]

    lobby = ok(http.get(notes["lobby"], headers=host))  # open or closed, as the years have it
    assert [player["name"] for player in lobby["players"]] == ["Ben", "Cléo", "Dan"]
