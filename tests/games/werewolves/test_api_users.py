import base64
import re
from datetime import timedelta

import jwt
import pytest

from parlour.accounts.signing_in import FAILED_SIGN_INS_TO_ONE_ACCOUNT, SIGN_UPS
from parlour.web.http.call import WRONG_TOKENS
from tests.games.werewolves.client import NO_SUCH_ID, Master, error_of, new_account
from tests.support.callers import WEREWOLVES_ADMIN, ok
from tests.support.servers import ADMIN_TOKEN, http_client, race, running_server

USERS, LOGIN = "/werewolves/users", "/werewolves/users/login"


def test_signing_up_and_in(http):
    user = ok(http.post(USERS, json={"email": "Zoë@Example.org", "password": "secret", "isAdmin": True}))
    assert user.keys() == {"_id", "email", "registration", "createdAt", "updatedAt"}
    assert (user["email"], user["registration"]) == ("Zoë@Example.org", {"method": "local"})
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", user["createdAt"])

    token = ok(http.post(LOGIN, json={"email": "ZOË@example.ORG", "password": "secret"}))["token"]
    claims = jwt.decode(token, options={"verify_signature": False})
    assert (claims["userId"], claims["exp"] - claims["iat"]) == (user["_id"], 90 * 86400)
    assert ok(http.get(f"{USERS}/{user['_id']}", headers={"Authorization": f"Bearer {token}"})) == user


def test_of_racing_sign_ups_in_any_letter_case_one_wins(http):
    emails = ["race@example.org", "RACE@example.org", "Race@example.org", "race@EXAMPLE.org"]
    answers = race(4, lambda number: http.post(USERS, json={"email": emails[number], "password": "secret"}))
    assert [error_of(answer) for answer in answers if answer.is_error] == ["EMAIL_EXISTS"] * 3


def test_a_wrong_password_and_an_unknown_address_get_the_same_answer(http):
    account = new_account()
    ok(http.post(USERS, json=account))
    wrong, unknown = http.post(LOGIN, json=account | {"password": "wrong"}), http.post(LOGIN, json=new_account())
    assert (error_of(wrong), wrong.status_code, wrong.json()) == ("BAD_CREDENTIALS", 401, unknown.json())


@pytest.mark.parametrize(
    "change",
    [
        *({"email": email} for email in ["ana", "ana@host", "a b@x.org", "a..b@x.org", "a@x.org\n", "a\0@x.org", 7]),
        {"email": "a" * 45 + "@x.org"},
        *({"password": password} for password in ["four", "p" * 51, "with\0nul", None]),
    ],
)
def test_bad_credentials_are_bad_requests(http, change):
    for path in (USERS, LOGIN):
        assert error_of(http.post(path, json=new_account() | change)) == "BAD_REQUEST"


def test_only_the_admin_sees_other_users(http, master):
    other = ok(http.post(USERS, json=new_account()))
    assert error_of(master.call("GET", "/users")) == "UNAUTHORIZED"
    assert error_of(master.call("GET", f"/users/{other['_id']}")) == "UNAUTHORIZED"
    admin = Master(http, WEREWOLVES_ADMIN)
    assert ok(admin.call("GET", f"/users/{other['_id']}")) == ok(admin.call("GET", "/users"))[-1] == other
    assert ok(admin.call("GET", "/users?fields=email,password"))[-1] == {"_id": other["_id"], "email": other["email"]}
    assert error_of(admin.call("GET", f"/users/{NO_SUCH_ID}")) == "NOT_FOUND"
    assert error_of(admin.call("GET", "/users/7")) == "BAD_REQUEST"


def test_tokens_and_passwords_that_are_not_good(server, http, master):
    token = master.headers["Authorization"].removeprefix("Bearer ")
    claims = jwt.decode(token, options={"verify_signature": False})
    sign = server.application.services.credentials.sign
    expected = {
        "": "UNAUTHORIZED",
        "Bearer null": "BAD_TOKEN",
        "Bearer a.b.c": "BAD_TOKEN",
        f"Bearer {base64.urlsafe_b64encode(b'[' * 9000).decode()}.e30.": "BAD_TOKEN",
        f"Bearer {token[:-2]}": "UNAUTHORIZED",
        f"Bearer {jwt.encode(claims, 'another key' * 3)}": "UNAUTHORIZED",
        f"Bearer {jwt.encode(claims, None, 'none')}": "UNAUTHORIZED",
        f"Bearer {sign({'userId': claims['userId']}, timedelta(seconds=-1))}": "UNAUTHORIZED",
        f"Bearer {sign({'userId': NO_SUCH_ID}, timedelta(days=1))}": "UNAUTHORIZED",
        "Basic %%%": "UNAUTHORIZED",
        f"Basic {base64.b64encode(b'admin:wrong').decode()}": "UNAUTHORIZED",
        f"Basic {base64.b64encode(f'root:{ADMIN_TOKEN}'.encode()).decode()}": "UNAUTHORIZED",
    }
    for header, error in expected.items():
        assert error_of(http.get("/werewolves/games", headers={"Authorization": header})) == error, header[:80]
        ok(http.get("/werewolves/roles", headers={"Authorization": header}))


def test_sign_ups_and_failed_sign_ins_are_limited_but_successes_are_not(tmp_path):
    with running_server(tmp_path, rate_limits=True) as server, http_client(server.url) as http:

        def leave_one(limit, *who):
            for _ in range(limit.amount - 1):
                server.application.services.limiter.spend(limit, "127.0.0.1", *who)

        account = new_account()
        leave_one(SIGN_UPS)
        leave_one(FAILED_SIGN_INS_TO_ONE_ACCOUNT, account["email"])
        leave_one(WRONG_TOKENS)
        ok(http.post(USERS, json=account))
        for _ in range(2):
            ok(http.post(LOGIN, json=account))
            ok(http.get(USERS, headers=WEREWOLVES_ADMIN))
        assert error_of(http.post(LOGIN, json=account | {"password": "wrong"})) == "BAD_CREDENTIALS"
        assert error_of(http.get(USERS, auth=("admin", "wrong"))) == "UNAUTHORIZED"

        for answer in (
            http.post(USERS, json=new_account()),
            http.post(LOGIN, json=account),
            http.get(USERS, auth=("admin", "wrong")),
        ):
            assert (error_of(answer), answer.status_code, answer.json()["code"]) == ("TOO_MANY_REQUESTS", 429, 37)
            assert int(answer.headers["Retry-After"]) >= 1
