"""Signing up, in and out, and the renewal of tokens."""

import asyncio
import time
from datetime import timedelta

import jwt
import pytest

from parlour.client.werewolves import WerewolvesClient
from tests.games.werewolves.client import new_account
from tests.support.callers import bearer, ok

DAY = 86_400


@pytest.fixture
def go_to(monkeypatch):
    """Sets the clock that tokens go by to so many days from now."""
    return lambda days, real=time.time: monkeypatch.setattr(time, "time", lambda: real() + days * DAY)


def renewed(http, headers):
    return {"Authorization": f"Bearer {http.get('/account', headers=headers).headers['Renewed-Token']}"}


def statuses(http, headers):
    calls = [("GET", "/account"), ("GET", "/werewolves/games"), ("POST", "/minesweepers/daily")]
    return {http.request(*call, headers=headers).status_code for call in calls}


def signed_up(http):
    account, guest = new_account(), bearer(http.post("/guests"))
    assert ok(http.post("/account/sign-up", json=account, headers=guest))["email"] == account["email"]
    return account, guest


def test_a_guest_signs_up_and_finds_the_same_games_after_signing_in(http):
    account, guest = new_account(), bearer(http.post("/guests"))
    assert ok(http.get("/account", headers=guest)) == {"hasGames": False}
    daily = ok(http.post("/minesweepers/daily", headers=guest))["id"]
    ok(http.post("/account/sign-up", json=account, headers=guest))
    laptop = bearer(http.post("/account/sign-in", json=account))
    assert ok(http.get("/account", headers=laptop)) == {"hasGames": True, "email": account["email"]}
    assert ok(http.post("/minesweepers/daily", headers=laptop))["id"] == daily


def test_each_refusal_has_its_code(http):
    account, user = signed_up(http)
    answers = [
        http.post("/account/sign-up", json=account, headers=bearer(http.post("/guests"))),
        http.post("/account/sign-up", json=new_account(), headers=user),
        http.post("/account/sign-in", json=account | {"password": "another"}),
        http.get("/account", headers={"Authorization": "Bearer null"}),
    ]
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [
        (409, "email-taken"),
        (409, "not-a-guest"),
        (401, "bad-credentials"),
        (401, "bad-token"),
    ]


def test_a_token_is_renewed_once_it_is_a_day_old_and_any_origin_may_read_that(http, go_to):
    first = bearer(http.post("/guests"))
    go_to(0.99)
    assert "Renewed-Token" not in http.get("/account", headers=first).headers
    go_to(1.01)
    for method, path in (("GET", "/werewolves/games"), ("POST", "/minesweepers/daily")):
        answer = http.request(method, path, headers=first | {"Origin": "http://another-site.test"})
        assert "Renewed-Token" in answer.headers
        assert "Renewed-Token" in answer.headers["Access-Control-Expose-Headers"]
    second = renewed(http, first)
    go_to(90.5)
    assert (statuses(http, first), statuses(http, second)) == ({401}, {200})


def test_a_retry_with_the_renewed_token_changes_nothing(http, go_to):
    host, key = bearer(http.post("/guests")), {"Idempotency-Key": "once"}
    go_to(2)
    codes = {ok(http.post("/werewolves/tables", headers=one | key))["code"] for one in (host, renewed(http, host))}
    assert len(codes) == 1


@pytest.mark.parametrize("which", [0, 1], ids=["with the first token", "with its renewal"])
def test_signing_out_ends_a_sign_in_with_its_renewals_and_no_other(http, go_to, which):
    account, phone = signed_up(http)
    laptop = bearer(http.post("/account/sign-in", json=account))
    go_to(2)
    tokens = [phone, renewed(http, phone)]
    assert http.post("/account/sign-out", headers=tokens[which]).status_code == 204
    assert [statuses(http, one) for one in (*tokens, laptop)] == [{401}, {401}, {200}]
    assert "Renewed-Token" not in http.get("/account", headers=phone).headers


def test_tokens_of_the_first_release_are_renewed_and_signed_out(server, http, go_to):
    def as_released(days):
        go_to(days)
        token = server.application.services.credentials.sign({"userId": user_id}, timedelta(days=90))
        return {"Authorization": f"Bearer {token}"}

    user_id = ok(http.post("/werewolves/users", json=new_account()))["_id"]
    phone, laptop = as_released(-3), as_released(-2)
    go_to(0)
    renewal = renewed(http, phone)
    ok(http.post("/account/sign-out", headers=phone))
    assert [statuses(http, one) for one in (phone, renewal, laptop)] == [{401}, {401}, {200}]


def test_minesweepers_guest_is_good_for_every_game_for_ten_years_until_it_signs_out(http, go_to):
    guest = bearer(http.post("/minesweepers/guests"))
    go_to(3000)
    assert statuses(http, guest) == {200}
    ok(http.post("/account/sign-out", headers=guest))
    assert statuses(http, guest) == {401}


def test_a_daily_attempt_that_is_asked_to_be_unranked_leaves_the_ranked_one(http):
    guest = bearer(http.post("/guests"))
    games = [ok(http.post(f"/minesweepers/daily{query}", headers=guest)) for query in ("?ranked=false", "")]
    assert [game["ranked"] for game in games] == [False, True]


def test_the_sdk_takes_up_renewals(server, go_to):
    async def play_every_two_months():
        async with WerewolvesClient(server.url) as client:
            first = await client.sign_in_as_guest()
            for days in (60, 120, 180):
                go_to(days)
                assert await client.games() == []
            return [jwt.decode(one, options={"verify_signature": False})["userId"] for one in (first, client.token)]

    before, after = asyncio.run(play_every_two_months())
    assert before == after
