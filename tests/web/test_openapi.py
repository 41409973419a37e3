"""Schemathesis sends each route what the document allows and what it forbids, and holds the answers to it."""

from io import BytesIO

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from requests import Session
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks
from urllib3 import HTTPResponse

from parlour.app import APIS
from parlour.web.http.openapi import openapi_document
from parlour.web.http.streams import EVENT_STREAM
from tests.support.callers import CTC_ADMIN, WEREWOLVES_ADMIN, bearer, new_game_master, new_team, ok

DOCUMENT = openapi_document(APIS)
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


def real_table(http, path):
    host = new_game_master(http)
    code = ok(http.post("/werewolves/tables", headers=host))["code"]
    table = f"/werewolves/tables/{code}"
    seats = [ok(http.post(f"{table}/seats", json={"name": name})) for name in "abcd"]
    is_for_seats = path.startswith(("/werewolves/seat", "/werewolves/screen", "/seat", "/screen"))
    if is_for_seats or path.endswith(("/clock", "/handover")):
        ok(http.post(f"{table}/start", json={"roles": ["werewolf", "seer", "witch", "hunter"]}, headers=host))
    phones = [{"Authorization": f"Bearer {seat['token']}"} for seat in seats[: 3 if is_for_seats else 0]]
    return [*phones, host, {}], {"code": code, "player": seats[0]["player"]}


def hang_up_on_streams(response, **_):
    """A stream never ends, so only its status and headers are held to the document."""
    if response.headers.get("Content-Type", "").startswith(EVENT_STREAM):
        response.close()
        response.raw = HTTPResponse(BytesIO(), response.headers, preload_content=False)


def real_things(http, path):
    """Callers, and values for the path that name something, since random ids never get past "not found"."""
    if path.startswith(("/account", "/guests")):
        return [bearer(http.post("/guests")), {}], {}
    if path.startswith("/minesweepers"):
        game = ok(http.post("/minesweepers/", json={"width": 250, "length": 4, "layout": [[0, 0], [1, 1]]}))["id"]
        if path.endswith(("/verdict", "/replay")):
            ok(http.post(f"/minesweepers/{game}/minefield/0/0/shovel"))
        guest = {"Authorization": f"Bearer {ok(http.post('/minesweepers/guests'))['token']}"}
        return [guest, {}], {"id": game, "watch_id": ok(http.post(f"/minesweepers/{game}/watch"))["watch_id"]}
    if path.startswith(
        ("/werewolves/tables", "/werewolves/seat", "/werewolves/screen", "/games", "/tables", "/seat", "/screen")
    ):
        return real_table(http, path)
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
    elif "/tournament/" in path:
        plan = {"teams": [], "houseBots": ["random", "cover"], "rounds": 1, "roundMillis": 20}
        things["id"] = ok(http.put("/ctc/tournament", json=plan, headers=CTC_ADMIN))
    elif "/player/" not in path:
        kind = "competition" if "/competition" in path else "training"
        things["id"] = ok(http.put(f"/ctc/{kind}", headers=team))
        if path.endswith(("/round", "/field")):  # or it would wait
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

    @settings(max_examples=8, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(case=cases, caller=st.sampled_from(callers), made_up=st.sampled_from([False, False, True]))
    def answers_as_documented(case, caller, made_up):
        if not made_up:
            case.path_parameters |= {name: things[name] for name in case.path_parameters if name in things}
        # The balance meter may take a minute on a busy machine, since its workers give way to everything else.
        case.call_and_validate(base_url=server.url, headers=caller, session=session, checks=CHECKS, timeout=70)

    with Session() as session:
        session.trust_env = False
        session.hooks["response"].append(hang_up_on_streams)
        answers_as_documented()
