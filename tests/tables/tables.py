"""A table, its seats and its screen, through the shared routes."""

import json
from contextlib import contextmanager
from pathlib import Path

from tests.support.callers import bearer, ok

ROOT = Path(__file__).parents[2]
PLUGINS = (ROOT / "examples" / "liars-dice", ROOT / "tests" / "kit" / "secret_vote.py")


def refusal(answer):
    assert answer.headers["content-type"] == "application/problem+json"
    return answer.status_code, answer.json()["code"]


class Seat:
    def __init__(self, http, link, place="seat"):
        self.http, self.id, self.path = http, link.get("player"), f"/{place}"
        self.headers = {"Authorization": f"Bearer {link['token']}"}

    def call(self, method, path="", body=None, **headers):
        return self.http.request(method, self.path + path, json=body, headers=self.headers | headers)

    @property
    def state(self):
        return ok(self.call("GET"))

    @property
    def heard(self):
        return [(message["channel"], message["text"]) for message in ok(self.call("GET", "/talk"))]

    def play(self, picks=None, prompt=None):
        """By default, the fewest and first options."""
        asked = self.state.get("prompt", {"id": "", "choices": []})
        first = {choice["name"]: choice["options"][: choice["min"]] for choice in asked["choices"]}
        return self.call("POST", "/play", {"prompt": prompt or asked["id"], "picks": first if picks is None else picks})

    def say(self, channel, text):
        return self.call("POST", "/say", {"channel": channel, "text": text})

    @contextmanager
    def following(self, last_event_id=None, *, with_presence=False):
        """Yields the stream's (number, event) pairs."""
        headers = self.headers | ({"Last-Event-ID": str(last_event_id)} if last_event_id else {})
        with self.http.stream("GET", f"{self.path}/events", headers=headers) as stream:
            lines = stream.iter_lines()
            assert next(lines) == ": open"
            yield (event for event in _events(lines) if with_presence or event[0])


def _events(lines):
    for line in lines:
        if line.startswith("id: "):
            yield int(line[4:]), json.loads(next(lines)[6:])
        elif line.startswith("data: "):
            yield None, json.loads(line[6:])


class Table:
    def __init__(self, http, game, *names, **opening):
        self.http, self.headers = http, bearer(http.post("/guests"))
        opened = ok(http.post("/tables", json={"game": game, **opening}, headers=self.headers))
        self.code, self.screen = opened["code"], Seat(http, opened["screen"], "screen")
        self.seats = [Seat(http, ok(self.join(name))) for name in names]

    def call(self, method, path="", body=None):
        return self.http.request(method, f"/tables/{self.code}{path}", json=body, headers=self.headers)

    @property
    def state(self):
        return ok(self.call("GET"))

    def column(self, field):
        return [player[field] for player in self.state["players"]]

    def join(self, name):
        return self.http.post(f"/tables/{self.code}/seats", json={"name": name})

    def start(self, **options):
        ok(self.call("POST", "/start", {"options": options}))
        return self.seats

    def clock(self, change, **more):
        return self.call("POST", "/clock", {"change": change, **more})
