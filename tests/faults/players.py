"""Clients that keep count of the moves that they were told had been made, and can ask how many are stored."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.support.callers import new_game_master, new_team, ok
from tests.support.servers import eventually, http_client
from tests.tables.tables import Table


class Sweeper:
    """Marks one cell after another."""

    def __init__(self, http):
        self.game = "/minesweepers/" + ok(http.post("/minesweepers/", json={"width": 100, "length": 100}))["id"]

    def move(self, http, number, key):
        return http.post(f"{self.game}/minefield/{number // 100}/{number % 100}/mark?field=false", headers=key)

    def stored(self, http):
        game = ok(http.get(self.game))
        return game["mines"] - game["mines_left"]


class Trainer:
    """Ends one round after another."""

    def __init__(self, http):
        self.team, _ = new_team(http, 3)
        self.ground = "/ctc/training/" + ok(http.put("/ctc/training", json={"rounds": 10_000}, headers=self.team))

    def move(self, http, number, key):
        return http.post(f"{self.ground}/turn", headers=self.team | key)

    def stored(self, http):
        return ok(http.get(self.ground, headers=self.team))["round"]


class GameMaster:
    """Runs a village where nobody ever dies: the guard saves the wolf's victim, and every vote is tied twice."""

    def __init__(self, http):
        self.master = new_game_master(http)
        roles = ["werewolf", "guard", "villager", "villager"]
        body = {
            "players": [{"name": f"P{seat}", "role": role} for seat, role in enumerate(roles)],
            "options": {"roles": {"sheriff": {"isEnabled": False}, "guard": {"canProtectTwice": True}}},
        }
        game = ok(http.post("/werewolves/games", json=body, headers=self.master))
        self.game = f"/werewolves/games/{game['_id']}"
        *_, one, other = (player["_id"] for player in game["players"])
        tie = {"source": "all", "action": "vote", "votes": [{"from": one, "for": other}, {"from": other, "for": one}]}
        self.plays = [
            {"source": "guard", "action": "protect", "targets": [{"player": one}]},
            {"source": "werewolves", "action": "eat", "targets": [{"player": one}]},
            tie,
            tie,
        ]

    def move(self, http, number, key):
        return http.post(f"{self.game}/play", json=self.plays[number % 4], headers=self.master | key)

    def stored(self, http):
        plays = len(ok(http.get(f"{self.game}/history", headers=self.master)))
        assert ok(http.get(self.game, headers=self.master))["tick"] == plays + 1
        return plays


class Talker:
    """Counts aloud in a table's lobby."""

    def __init__(self, http):
        self.seat = Table(http, "werewolves", "Ana").seats[0].headers

    def move(self, http, number, key):
        return http.post("/seat/say", json={"channel": "all", "text": str(number)}, headers=self.seat | key)

    def stored(self, http):
        said = [int(message["text"]) for message in ok(http.get("/seat/talk", headers=self.seat))]
        assert said == list(range(len(said)))
        return len(said)


class Bidders:
    """Raise the bid in Liar's Dice by the least that they can, which they can do 180 times."""

    def __init__(self, http):
        self.seats = [seat.headers for seat in Table(http, "liars-dice", *"ABCDEF").start(turnSeconds=600)]

    def move(self, http, number, key):
        turns, seat = divmod(number, 6)
        answer = {"prompt": f"1.{turns + 1}", "picks": {"call": [f"{turns + 1} × {seat + 1}"]}}
        return http.post("/seat/play", json=answer, headers=self.seats[seat] | key)

    def stored(self, http):
        bid = ok(http.get("/seat", headers=self.seats[0]))["view"]["bid"]
        return 6 * (bid["count"] - 1) + bid["face"] if bid else 0


class Crowd:
    """Players of the three games, and `others`. Each repeats a move, with the same key, until it is acknowledged."""

    def __init__(self, http, each, others=()):
        self.told = {kind(http): 0 for kind in (Sweeper, Trainer, GameMaster, *others) for _ in range(each)}

    def move(self, player, http):
        number = self.told[player]
        answer = player.move(http, number, {"Idempotency-Key": str(number)})
        if answer.status_code == 503:
            assert answer.headers["Retry-After"]
            return False
        ok(answer)
        self.told[player] += 1
        return True

    @contextmanager
    def playing(self, *urls, patience=60):
        """Each goes from one server to the next, as a load balancer would send it. `patience` is with the first."""
        over = threading.Event()

        def keep_moving(player):
            with http_client("") as http:
                for attempt in range(20_000):
                    http.timeout = patience if attempt % len(urls) == 0 else 60
                    http.base_url, has_moved = urls[attempt % len(urls)], False
                    with suppress(httpx.TransportError):
                        has_moved = self.move(player, http)
                    if over.wait(0 if has_moved else 0.02):
                        return

        with ThreadPoolExecutor(len(self.told)) as pool:
            self._load = [pool.submit(keep_moving, player) for player in self.told]
            try:
                yield
            finally:
                over.set()
        for one in self._load:
            one.result()

    def wait_for_moves(self, count):
        """Until each has made this many more."""
        goals = {player: told + count for player, told in self.told.items()}
        eventually(lambda: any(one.done() for one in self._load) or all(self.told[one] >= goals[one] for one in goals))

    def check(self, *clients):
        """Nothing acknowledged is lost, and nothing is applied twice. Returns how many had lost only their reply."""
        unanswered = 0
        for player in self.told:
            ahead = player.stored(clients[0]) - self.told[player]
            assert ahead in (0, 1)
            unanswered += ahead
            assert self.move(player, clients[0])
            assert [player.stored(http) for http in clients] == [self.told[player]] * len(clients)
        return unanswered
