"""Teams as they call the API."""

import secrets

from tests.support.servers import ADMIN_TOKEN

NOBODY = "00000000-0000-4000-8000-000000000000"
"""An id that nothing has."""


class Caller:
    def __init__(self, http, token):
        self.http, self.token = http, token

    def __call__(self, method, path, json=None, *, key=None, **options):
        headers = {"Authorization": f"token {self.token}"} | ({"Idempotency-Key": key} if key else {})
        return self.http.request(method, f"/ctc{path}", json=json, headers=headers, **options)

    def get(self, path):
        return ok(self("GET", path))


class Club(Caller):
    """A new team with this many players."""

    def __init__(self, http, size=2):
        super().__init__(http, secrets.token_hex(32))
        self.name = f"team_{secrets.token_hex(6)}"
        self.id = ok(admin_of(http)("PUT", "/team", {"teamName": self.name, "teamToken": self.token}), 201)
        self.players = [self.sign(f"player_{number}") for number in range(size)]

    def sign(self, name):
        return ok(self("PUT", "/player", {"name": name}), 201)

    def open(self, kind, **settings):
        """The path of a new ground. Its rounds are so long that none ends during a test, unless told otherwise."""
        ground_id = ok(self("PUT", f"/{kind}", {"roundMillis": 60_000} | settings))
        return f"/{kind}/{ground_id}"

    def compete(self, challenger, **settings):
        ground = self.open("competition", **settings)
        ok(challenger("POST", f"{ground}/join"))
        return ground

    def attempt(self, ground, player, action, target=None, *, key=None, **query):
        aim = f"/target/{target}" if target else ""
        return self("POST", f"{ground}/user/{player}/action/{action}{aim}", key=key, params=query)

    def act(self, *arguments, **options):
        return ok(self.attempt(*arguments, **options))

    def holder(self, ground):
        return next((player for player in self.players if self.get(f"{ground}/user/{player}")), None)


def admin_of(http):
    return Caller(http, ADMIN_TOKEN)


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def error(response):
    """The status of a response that has the shape of an error."""
    assert list(response.json()) == ["error"], response.text
    assert response.json()["error"]
    return response.status_code
