"""The examples in /docs work, and a field that is ignored is named."""

import asyncio
import json

import pytest

from parlour.app import APIS
from parlour.games.minesweeper.rules import MINESWEEPER
from tests.support.callers import CTC_ADMIN, new_game_master, ok
from tests.support.servers import http_client, running_server
from tests.web.test_access import RULES
from tests.web.world import World

WITH_A_BODY = [(one.method, one.path) for api in APIS for one in api.operations if one.body]


@pytest.fixture(scope="module")
def document(server):
    with http_client(server.url) as http:
        return ok(http.get("/openapi.json"))


def example(document, method, route):
    return document["paths"][route][method.lower()]["requestBody"]["content"]["application/json"]["example"]


@pytest.mark.parametrize(("method", "route"), WITH_A_BODY)
def test_an_example_works(tmp_path, document, method, route):
    [rule] = [rule for rule in RULES if rule[:2] == (method, route)]
    body = json.dumps(example(document, method, route))
    with running_server(tmp_path) as server, http_client(server.url) as http:
        world = World(http)
        path, _ = world.request(method, route)
        if route.endswith(("/login", "/sign-in")):
            ok(http.post("/werewolves/users", content=body))
        if route.endswith("/score"):
            path = f"/minesweepers/{won_ranked_game(server, http)}/score"
        if route.endswith("/games/{id}/play"):
            one, other, *_ = (player["_id"] for player in world.game["players"])
            body = body.replace("a" * 24, one).replace("b" * 24, other)
        answer = http.request(method, path, content=body, headers=world.headers(rule.allowed[0], path))
    assert (answer.is_success, answer.headers.get("unknown-fields")) == (True, None), answer.text


def won_ranked_game(server, http):
    game = ok(http.post("/minesweepers/", json={"preset": "beginner"}))["id"]
    ok(http.post(f"/minesweepers/{game}/minefield/0/0/shovel"))
    [state] = asyncio.run(server.application.services.referee.matches(MINESWEEPER, newest=1))
    for cell, is_mine in enumerate(state.state.mines):
        if not is_mine:
            http.post("/minesweepers/{}/minefield/{}/{}/shovel".format(game, *state.state.board.grid.spot(cell)))
    return game


def test_a_misspelt_field_is_named_and_still_ignored(http):
    plan = {"teams": [], "houseBots": ["random", "cover"], "rounds": 1, "seeled": True, "é,\n": 1}
    answer = http.put("/ctc/tournament", json=plan, headers=CTC_ADMIN)
    assert (answer.status_code, answer.headers["unknown-fields"]) == (200, "seeled, %C3%A9%2C%0A")


def test_nested_fields_are_named_by_their_path_once(http):
    players = [{"name": role, "role": role, "seat": 1} for role in ("werewolf", "seer", "witch", "hunter")]
    body = {"players": players, "options": {"roles": {"sherif": {}, "sheriff": {"enabled": False}}}}
    answer = http.post("/werewolves/games", json=body, headers=new_game_master(http))
    assert (answer.status_code, answer.headers["unknown-fields"]) == (200, "players.seat, options.roles.sherif")


def test_a_flood_of_unknown_fields_makes_a_short_header(http):
    answer = http.post("/minesweepers/", json={f"{number}{'x' * 200}": 0 for number in range(4000)})
    assert (answer.status_code, len(answer.headers["unknown-fields"])) == (200, 20 * 62 - 2)


def test_height_means_length(http):
    answer = http.post("/minesweepers/", json={"width": 8, "height": 11})
    assert (len(ok(answer)["field"]), len(ok(answer)["field"][0]), "unknown-fields" in answer.headers) == (8, 11, False)
