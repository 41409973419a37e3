"""One pair of routes takes every kind of spectator's key."""

import json

import pytest

from tests.games.werewolves.client import Master
from tests.support.callers import new_competition, ok
from tests.tables.tables import Seat, Table, refusal


def screen(http, key):
    return Seat(http, {"token": key}, "screen")


def first_event(http, path, headers=None):
    with http.stream("GET", f"{path}/events", headers=headers) as stream:
        return next(json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))


def minesweeper(http):
    """The id and the watch id of a game that its first shovel has won."""
    game_id = ok(http.post("/minesweepers/", json={"width": 2, "length": 1, "mines": 1}))["id"]
    ok(http.post(f"/minesweepers/{game_id}/minefield/0/0/shovel"))
    return game_id, ok(http.post(f"/minesweepers/{game_id}/watch"))["watch_id"]


def competition(http):
    return new_competition(http, 1, roundMillis=60_000)[0].rpartition("/")[2]


def masters_game(http):
    master = Master(http)
    master.create("werewolf", "seer", "villager", "villager")
    return master


@pytest.mark.parametrize(
    ("game", "status", "new_key", "own_path"),
    [
        ("minesweeper", "over", lambda http: minesweeper(http)[1], "/minesweepers/watch/{}"),
        ("capture-the-code", "playing", competition, "/ctc/arena/{}"),
        ("werewolves", "playing", lambda http: masters_game(http).get("/screen")["token"], "/werewolves/screen"),
    ],
)
def test_a_key_shows_what_its_games_own_routes_show(http, game, status, new_key, own_path):
    key = new_key(http)
    spectator, path = screen(http, key), own_path.format(key)
    assert spectator.state == {"game": game, "status": status, "view": ok(http.get(path, headers=spectator.headers))}
    with spectator.following() as events:
        assert next(events) == (1, {"type": "game", "fact": first_event(http, path, spectator.headers)})
    assert refusal(http.get("/seat", headers=spectator.headers)) == (401, "unauthorized")


def test_a_watch_id_never_shows_the_games_id(http):
    game_id, watch_id = minesweeper(http)
    spectator = screen(http, watch_id)
    answer = spectator.call("GET")
    assert game_id not in f"{ok(answer)} {answer.headers} {first_event(http, '/screen', spectator.headers)}"


@pytest.mark.parametrize("path", ["", "/events"])
def test_every_wrong_key_gets_the_same_refusal(http, path):
    master, (game_id, watch_id) = masters_game(http), minesweeper(http)
    table_token = Table(http, "werewolves").state["screen"]["token"]
    keys = [watch_id, competition(http), master.get("/screen")["token"], table_token]
    wrong = [key[:-1] + ("1" if key.endswith("0") else "0") for key in keys]
    wrong += [game_id, master.game["_id"], "nonsense"]
    answers = [screen(http, key).call("GET", path) for key in wrong]
    assert {refusal(answer) for answer in answers} == {(401, "unauthorized")}
    assert len({answer.text for answer in answers}) == 1
