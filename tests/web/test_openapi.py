"""Schemathesis sends each route what the document allows and what it forbids, and holds the answers to it."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from requests import Session
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from parlour.app import GAMES
from parlour.web.openapi import openapi_document
from tests.support.callers import CTC_ADMIN, WEREWOLVES_ADMIN, new_game_master, new_team, ok

DOCUMENT = openapi_document([game.api for game in GAMES])
ROUTES = [(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(DOCUMENT)


def real_things(http, path):
    """Callers, and values for the path that name something, since random ids never get past "not found"."""
    if path.startswith("/minesweepers"):
        return [{}], {"id": ok(http.post("/minesweepers/", json={"width": 250, "length": 60}))["id"]}
    if path.startswith("/werewolves"):
        master = new_game_master(http)
        roles = ["werewolf", "seer", "witch", "hunter", "cupid"]
        body = {"players": [{"name": role, "role": role} for role in roles]}
        game = ok(http.post("/werewolves/games", json=body, headers=master))
        named = game["gameMaster"] if "/users" in path else game
        return [master, WEREWOLVES_ADMIN, {}], {"id": named["_id"], "player": game["players"][0]["_id"]}
    team, players = new_team(http, 2)
    things = {"player": players[0], "target": players[1], "id": players[0]}
    if "/team" in path:
        things["id"] = ok(http.get("/ctc/team", headers=team))[-1]["uuid"]
    elif "/player/" not in path:
        kind = "competition" if "/competition" in path else "training"
        things["id"] = ok(http.put(f"/ctc/{kind}", headers=team))
        if path.endswith("/round"):  # or it would wait
            ok(http.delete(f"/ctc/{kind}/{things['id']}", headers=team))
    return [team, CTC_ADMIN, {}], things


def test_the_document_is_valid_and_served(http, schema):
    schema.validate()
    assert ok(http.get("/openapi.json"))["paths"].keys() == DOCUMENT["paths"].keys()


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_a_route_answers_as_documented(server, http, schema, method, path):
    callers, things = real_things(http, path)
    operation = schema[path][method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=15, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(case=cases, caller=st.sampled_from(callers), made_up=st.sampled_from([False, False, True]))
    def answers_as_documented(case, caller, made_up):
        if not made_up:
            case.path_parameters |= {name: things[name] for name in case.path_parameters if name in things}
        case.call_and_validate(base_url=server.url, headers=caller, session=session, checks=CHECKS)

    with Session() as session:
        session.trust_env = False
        answers_as_documented()
