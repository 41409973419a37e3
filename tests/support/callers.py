"""Accounts and teams, made through the API."""

import base64
import secrets

from tests.support.servers import ADMIN_TOKEN

WEREWOLVES_ADMIN = {"Authorization": "Basic " + base64.b64encode(f"admin:{ADMIN_TOKEN}".encode()).decode()}
CTC_ADMIN = {"Authorization": f"token {ADMIN_TOKEN}"}


def ok(answer):
    assert answer.is_success, f"{answer.status_code} {answer.text}"
    return answer.json() if answer.content else None


def bearer(answer):
    """The headers for the token in an answer."""
    return {"Authorization": f"Bearer {ok(answer)['token']}"}


def new_game_master(http):
    """The headers of a new Werewolves user."""
    account = {"email": f"{secrets.token_hex(6)}@example.org", "password": "a long password"}
    ok(http.post("/werewolves/users", json=account))
    return {"Authorization": f"Bearer {ok(http.post('/werewolves/users/login', json=account))['token']}"}


def new_team(http, size):
    """The headers of a new Capture the Code team, and its players' ids."""
    token = secrets.token_hex(32)
    ok(http.put("/ctc/team", json={"teamName": f"team_{token[:12]}", "teamToken": token}, headers=CTC_ADMIN))
    team = {"Authorization": f"token {token}"}
    return team, [ok(http.put("/ctc/player", json={"name": f"p{number}"}, headers=team)) for number in range(size)]


def new_competition(http, size, **settings):
    """The path of a running competition, and its two teams."""
    host, challenger = new_team(http, size), new_team(http, size)
    path = "/ctc/competition/" + ok(http.put("/ctc/competition", json=settings, headers=host[0]))
    ok(http.post(f"{path}/join", headers=challenger[0]))
    return path, host, challenger
