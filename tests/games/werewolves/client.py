"""A game master who talks HTTP."""

import secrets

from tests.support.callers import new_game_master, ok

NO_SUCH_ID = "f" * 24
NO_SHERIFF = {"roles": {"sheriff": {"isEnabled": False}}}


def error_of(answer):
    """The type of an error, which must have the game's shape."""
    error = answer.json()
    assert error.keys() == {"code", "HTTPCode", "type", "data"}
    assert error["HTTPCode"] == answer.status_code
    assert error["data"].endswith(".")
    return error["type"]


def new_account():
    return {"email": f"{secrets.token_hex(6)}@example.org", "password": "a long password"}


def players(*roles):
    return [{"name": f"P{seat}", "role": role, "group": "AB"[seat % 2]} for seat, role in enumerate(roles)]


class Master:
    def __init__(self, http, headers=None):
        self.http = http
        self.headers = headers or new_game_master(http)

    def call(self, method, path, body=None, headers=None, **options):
        headers = self.headers | (headers or {})
        return self.http.request(method, f"/werewolves{path}", json=body, headers=headers, **options)

    def create(self, *roles, options=NO_SHERIFF, **more):
        return self.start({"players": players(*roles), "options": options} | more)

    def start(self, body):
        self.game = ok(self.call("POST", "/games", body))
        self.path = f"/games/{self.game['_id']}"
        self.ids = [player["_id"] for player in self.game["players"]]
        return self.game

    def try_play(self, source, action, *seats, votes=None, headers=None, **more):
        body = {"source": source, "action": action}
        if seats:
            body["targets"] = [{"player": self.ids[seat]} for seat in seats]
        if votes is not None:
            body["votes"] = [{"from": self.ids[voter], "for": self.ids[choice]} for voter, choice in votes.items()]
        return self.call("POST", f"{self.path}/play", body | more, headers)

    def play(self, *play, **more):
        self.game = ok(self.try_play(*play, **more))
        return self.game

    def get(self, suffix=""):
        return ok(self.call("GET", self.path + suffix))

    def cancel(self):
        return self.call("PATCH", self.path, {"status": "canceled"})
