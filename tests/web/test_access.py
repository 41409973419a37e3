"""Every route, with every kind of caller, as access.txt has it."""

import asyncio
from pathlib import Path
from typing import NamedTuple

import pytest

from parlour.storage import metadata
from parlour.web.http.dispatch import Dispatcher
from tests.support.callers import ok
from tests.support.servers import http_client
from tests.web.world import ACCOUNT, World

CALLERS = ("nobody", "owner", "user", "seat", "screen", "team", "rival", "admin")


class Rule(NamedTuple):
    method: str
    route: str
    allowed: tuple[str, ...]
    status: int | None


def read_rules():
    for line in Path(__file__).with_name("access.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            method, route, *who = line.split()
            status = int(who.pop()) if who[-1].isdigit() else None
            assert who == ["anyone"] or set(who) < set(CALLERS), line
            for one in sorted({route.replace("{kind}", kind) for kind in ("training", "competition")}):
                yield Rule(method, one, CALLERS if who == ["anyone"] else tuple(who), status)


RULES = list(read_rules())


@pytest.fixture(scope="module")
def http(server):
    with http_client(server.url) as http:
        ok(http.post("/werewolves/users", json=ACCOUNT))
        yield http


def send(http, method, path, **options):
    """A stream never ends, so it is left at its headers."""
    with http.stream(method, path, **options) as answer:
        if "event-stream" not in answer.headers.get("content-type", ""):
            answer.read()
    # A browser would keep a cookie, or a password that it was asked for, and send it with another site's requests.
    assert "set-cookie" not in answer.headers
    assert "basic" not in answer.headers.get("www-authenticate", "").lower()
    assert "access-control-allow-credentials" not in answer.headers
    return answer


def all_that_is_stored(server):
    def dump(connection):
        return {table.name: set(connection.execute(table.select())) for table in metadata.sorted_tables}

    return asyncio.run(server.application.services.referee.read(dump))


def is_refusal(answer):
    if answer.status_code == 404:
        return "None of your tables" in answer.text
    return answer.status_code in (401, 403) or (answer.status_code == 400 and '"BAD_TOKEN"' in answer.text)


def test_every_route_has_a_line_and_every_line_a_route(server):
    served = [
        name
        for route in server.application.asgi.routes
        for name in (route.names if isinstance(route, Dispatcher) else [route.name])
    ]
    assert set(served) ^ {rule[:2] for rule in RULES} == set()


@pytest.fixture(scope="module")
def guarded(http):
    """One world, and the request for each route that is closed to someone."""
    world = World(http)
    for caller in CALLERS:
        world.headers(caller, "")
    return world, [(rule, *world.request(*rule[:2])) for rule in RULES if rule.allowed != CALLERS]


def test_all_who_are_not_named_are_refused_and_change_nothing(server, http, guarded):
    world, requests = guarded
    before = all_that_is_stored(server)
    let_in = [
        (rule.method, rule.route, caller, answer.status_code)
        for rule, path, body in requests
        for caller in CALLERS
        if caller not in rule.allowed
        for answer in [send(http, rule.method, path, json=body, headers=world.headers(caller, path))]
        if not is_refusal(answer)
    ]
    assert not let_in, let_in
    assert all_that_is_stored(server) == before


def test_another_site_cannot_post_in_anyones_name(server, http, guarded):
    """Its form can set no header, but the browser adds its cookies. Even a token in those must count for nothing."""
    world, requests = guarded
    before = all_that_is_stored(server)
    for rule, path, body in requests:
        if rule.method != "GET":
            token = world.headers(rule.allowed[0], path)["Authorization"].split()[1]
            cookies = "; ".join(f"{name}={token}" for name in ("token", "session", "Authorization"))
            headers = {"Origin": "http://another-site.test", "Cookie": cookies, "Content-Type": "text/plain"}
            assert send(http, rule.method, path, json=body, headers=headers).status_code == 401, rule
    assert all_that_is_stored(server) == before


@pytest.mark.parametrize("reading", [True, False], ids=["reading", "changing"])
def test_all_who_are_named_succeed(http, reading):
    shared, wrong = World(http), []
    for rule in (rule for rule in RULES if (rule.method == "GET") == reading):
        for caller in rule.allowed:
            world = shared if reading else World(http)
            path, body = world.request(rule.method, rule.route)
            # Where anyone may, it doesn't matter whose seat or team calls.
            headers = (shared if rule.allowed == CALLERS else world).headers(caller, path)
            answer = send(http, rule.method, path, json=body, headers=headers)
            if answer.status_code != rule.status if rule.status else not answer.is_success:
                wrong.append((rule.method, rule.route, caller, answer.status_code, answer.text[:200]))
            if "html" in answer.headers.get("content-type", "") or rule.route.startswith("/static"):
                assert "frame-ancestors 'none'" in answer.headers["content-security-policy"], rule
                assert answer.headers["x-content-type-options"] == "nosniff"
                assert answer.headers["referrer-policy"] == "no-referrer"
    assert not wrong, wrong
