import pytest

from tests.games.capture.clubs import error

NOT_AN_OBJECT = [b"{", b"[]", b"null", b'"text"', b"\xff\xfe", b"[" * 100_000, b'{"x":' + b"[" * 100_000]
BAD_NAMES = [
    b'""',
    b'"a b"',
    b'"a\\n"',
    b'"a\\u0000"',
    b'"\\ud800"',
    b'"\xc3\xa9"',
    b'"%b"' % (b"a" * 21),
    b"7",
    b"null",
]
TOKEN = b'"%b"' % (b"a" * 64)


def test_a_body_that_is_no_object_is_400(admin, ants):
    routes = [
        (admin, "PUT", "/team"),
        (ants, "POST", f"/team/{ants.id}"),
        (ants, "PUT", "/player"),
        (ants, "POST", f"/player/{ants.players[0]}"),
        (ants, "PUT", "/training"),
        (ants, "PUT", "/competition"),
    ]
    assert {error(who(method, path, content=body)) for who, method, path in routes for body in NOT_AN_OBJECT} == {400}


def test_a_bad_name_is_400_and_changes_nothing(admin, ants):
    before = admin.get("/team"), admin.get("/player")
    for name in BAD_NAMES:
        assert error(admin("PUT", "/team", content=b'{"teamName": %b, "teamToken": %b}' % (name, TOKEN))) == 400
        assert error(ants("POST", f"/team/{ants.id}", content=b'{"teamName": %b}' % name)) == 400
        assert error(ants("PUT", "/player", content=b'{"name": %b}' % name)) == 400
        assert error(ants("POST", f"/player/{ants.players[0]}", content=b'{"name": %b}' % name)) == 400
    assert (admin.get("/team"), admin.get("/player")) == before


@pytest.mark.parametrize(
    "fields",
    [{"teamToken": "a" * 63}, {"teamToken": "g" * 64}, {"teamToken": "a" * 64 + "\n"}, {"uuid": "1"}, {"uuid": 1}],
)
def test_a_bad_token_or_id_is_400_and_is_not_echoed(admin, fields):
    response = admin("PUT", "/team", {"teamName": "fine", "teamToken": "a" * 64} | fields)
    assert error(response) == 400
    assert "aaaa" not in response.text


def test_settings_out_of_range_are_400(ants):
    wrong = {"rounds": [0, 10_001, 10**40, 1.5, "5", True], "roundMillis": [19, 60_001, None], "sealed": [1, "yes"]}
    for name, values in wrong.items():
        for value in values:
            response = ants("PUT", "/competition", {name: value})
            assert error(response) == 400
            assert name in response.text


def test_a_round_that_is_no_number_is_400(ants):
    ground = ants.open("training")
    for number in "", "x", "1.5", "null", "\0", "9" * 5000:
        assert error(ants.attempt(ground, ants.players[0], "CATCH", round=number)) == 400
        assert error(ants("GET", f"{ground}/round", params={"after": number})) == 400
    assert error(ants.attempt(ground, ants.players[0], "CATCH", round=10**30)) == 409


def test_unknown_routes_have_the_games_error_shape(ants):
    assert [error(ants("GET", path)) for path in ("", "/friendly/1", "/training")] == [404, 404, 405]
