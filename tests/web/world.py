"""Real games of all three kinds, and a request that is right for each route. Each part is made when first needed."""

import base64
import re
import secrets
from functools import cached_property
from pathlib import Path

from parlour.app import GAMES
from tests.games.werewolves.client import new_account, players
from tests.games.werewolves.narrator import Narrator
from tests.support.callers import CTC_ADMIN, WEREWOLVES_ADMIN, new_team, ok

ROLES = ["werewolf", "seer", "villager", "villager", "villager"]
LONG_ROUNDS = {"roundMillis": 60_000}
ACCOUNT = {"email": "known@example.org", "password": "a known password"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class World:
    def __init__(self, http):
        self.http = http

    def call(self, caller, method, path, body=None):
        return ok(self.http.request(method, path, json=body, headers=self.headers(caller, path)))

    def headers(self, caller, path):
        if caller == "admin":
            return WEREWOLVES_ADMIN if "werewolves" in path else CTC_ADMIN
        if caller in ("seat", "screen") and path.startswith(("/seat", "/screen")):
            return self.table_tokens[caller]
        return {} if caller == "nobody" else getattr(self, caller)

    def request(self, method, route):
        """The path and the body, once the game is ready for them."""
        path = re.sub(r"{(\w+)(:path)?}", lambda name: self._parameter(name[1], route), route)
        ending = re.sub(r"/{\w+}", "", route).rstrip("/").rpartition("/")[2]
        if (
            ending in ("clock", "handover", "cancel", "again", "rematch") and "/tables/" in route
        ) or route == "/seat/play":
            assert self.started_table
        if ending in ("again", "rematch"):
            assert self.canceled_table
        if ending in ("resume", "hint", "verdict", "replay", "score"):
            assert self.paused_board
        if ending == "undo":
            assert self.first_play
        return path + self._query(ending), None if method in ("GET", "DELETE") else self._body(ending, route)

    def _parameter(self, name, route):
        if name == "file":
            return self._some_file(route.split("/")[2])
        if name == "id":
            return next(find() for word, find in self._ids().items() if word in route)
        if name in ("player", "target"):
            return self.team_players[name == "target"] if "/ctc/" in route else self._seats(route)[-1]
        if name == "story":
            return self._story()
        if name in ("code", "watch_id"):
            return getattr(self, name)
        fixed = {"role": "seer", "board": "beginner", "x": "0", "y": "0", "number": "0", "anything": "nowhere"}
        return (fixed | {"action": "PASS" if "target" in route else "CATCH"})[name]

    def _story(self):
        master = Narrator(self.http)
        master.create(*ROLES)
        ok(master.cancel())
        return re.search(r"/stories/(\w+)", master.page())[1]

    def _ids(self):
        return {
            "minesweeper": lambda: self.board,
            "/users/": lambda: self.game["gameMaster"]["_id"],
            "/games/": lambda: self.game["_id"],
            "/join": lambda: self.open_competition,
            "/training/": lambda: self.training,
            "/tournament": lambda: self.tournament,
            "/team/": lambda: self.call("team", "GET", "/ctc/me")["uuid"],
            "/player/": lambda: self.team_players[0],
            "": lambda: self.competition,
        }

    def _query(self, ending):
        if ending == "desk":
            return f"?ground={self.training}"
        names = "&".join(f"players[{seat}][name]=P{seat}" for seat in range(4))
        return {"leaving": "?seat=4", "repartition": f"?{names}"}.get(ending, "")

    def _body(self, ending, route):
        name = f"n{secrets.token_hex(6)}"
        bodies = {
            "users": new_account,
            "sign-up": new_account,
            **dict.fromkeys(("login", "sign-in"), lambda: ACCOUNT),
            "games": lambda: {"status": "canceled"} if "{id}" in route else {"players": players(*ROLES)},
            "play": lambda: self._ballot() if "/seat/" in route else self._election(),
            "mute": lambda: {"isMuted": True},
            "keep": lambda: {"isKept": True},
            "claim": lambda: {"nonce": name * 2},
            "note": lambda: {"text": "Cursed"},
            "forecast": self._election,
            "order": lambda: {"players": self._seats(route)[::-1]},
            "start": lambda: {"roles": ROLES},
            "clock": lambda: {"change": "pause"},
            "team": lambda: {"teamName": name} | ({} if "{id}" in route else {"teamToken": secrets.token_hex(32)}),
            "teams": lambda: {"file": base64.b64encode(f"team,player\n{name},ana\n".encode()).decode()},
            "preview": lambda: {"file": base64.b64encode(b"team\nAnts").decode()},
            "tournament": self._tournament_plan,
            "score": lambda: {"nickname": name},
            **dict.fromkeys(("seats", "bots", "player"), lambda: {"name": name}),
        }
        if route.startswith(("/tables", "/seat")):
            bodies |= {
                "tables": lambda: {"game": "werewolves"},
                "start": dict,
                "seat": lambda: {"name": name},
                "play": lambda: {"prompt": "1.1-night-0-all-elect-sheriff", "picks": {}},
                "say": lambda: {"channel": "all", "text": name},
            }
        return bodies[ending]() if ending in bodies else None

    @staticmethod
    def _some_file(name):
        if (game := next((game for game in GAMES if game.pages and game.pages.name == name), None)) is None:
            return {"swagger-ui": "swagger-ui.css", "tables": "api.js"}.get(name, "icon.svg")
        folder = Path(game.pages.folder, "static")
        return str(min(folder.rglob("*.*")).relative_to(folder))

    # Werewolves

    def _guest(self):
        return bearer(self.call("nobody", "POST", "/werewolves/guests")["token"])

    owner = cached_property(lambda self: self._guest())
    user = cached_property(lambda self: self._guest())

    @cached_property
    def game(self):
        return self.call("owner", "POST", "/werewolves/games", {"players": players(*ROLES)})

    @cached_property
    def seat(self):
        return bearer(self.call("owner", "GET", f"/werewolves/games/{self.game['_id']}/seats")[0]["token"])

    @cached_property
    def screen(self):
        return bearer(self.call("owner", "GET", f"/werewolves/games/{self.game['_id']}/screen")["token"])

    @cached_property
    def first_play(self):
        return self.call("owner", "POST", f"/werewolves/games/{self.game['_id']}/play", self._election())

    @cached_property
    def table(self):
        code = self.call("owner", "POST", "/werewolves/tables")["code"]
        for seat in range(len(ROLES)):
            self.last_seat = self.call("nobody", "POST", f"/werewolves/tables/{code}/seats", {"name": f"P{seat}"})
        return self.call("owner", "GET", f"/werewolves/tables/{code}")

    code = property(lambda self: self.table["code"])

    @property
    def table_tokens(self):
        return {"screen": bearer(self.table["screen"]["token"]), "seat": bearer(self.last_seat["token"])}

    @cached_property
    def started_table(self):
        self.table = self.call("owner", "POST", f"/werewolves/tables/{self.code}/start", {"roles": ROLES})
        return self.table

    @cached_property
    def canceled_table(self):
        return self.call("owner", "POST", f"/tables/{self.code}/cancel")

    def _seats(self, route=""):
        return [player["_id"] for player in (self.table if "/tables/" in route else self.game)["players"]]

    def _election(self):
        voter, choice, *_ = self._seats()
        return {"source": "all", "action": "elect-sheriff", "votes": [{"from": voter, "for": choice}]}

    def _ballot(self):
        return {"action": "elect-sheriff", "targets": [{"player": self._seats()[1]}]}

    # Capture the Code

    _team = cached_property(lambda self: new_team(self.http, 2))
    team = property(lambda self: self._team[0])
    team_players = property(lambda self: self._team[1])
    rival = cached_property(lambda self: new_team(self.http, 1)[0])
    third_team = cached_property(lambda self: new_team(self.http, 1)[0])

    @cached_property
    def training(self):
        ground = self.call("team", "PUT", "/ctc/training")
        self.call("team", "POST", f"/ctc/training/{ground}/turn")
        return ground

    @cached_property
    def open_competition(self):
        return self.call("third_team", "PUT", "/ctc/competition", LONG_ROUNDS)

    @cached_property
    def competition(self):
        ground = self.call("team", "PUT", "/ctc/competition", LONG_ROUNDS)
        self.call("third_team", "POST", f"/ctc/competition/{ground}/join")
        return ground

    @cached_property
    def tournament(self):
        return self.call("admin", "PUT", "/ctc/tournament", self._tournament_plan())

    def _tournament_plan(self):
        entrants = [ok(self.http.get("/ctc/me", headers=new_team(self.http, 1)[0]))["teamName"] for _ in range(2)]
        return {"teams": entrants, "checkInSeconds": 3600}

    # Minesweeper

    @cached_property
    def board(self):
        return self.call("nobody", "POST", "/minesweepers/")["id"]

    @cached_property
    def paused_board(self):
        return self.call("nobody", "POST", f"/minesweepers/{self.board}/pause")

    @cached_property
    def watch_id(self):
        return self.call("nobody", "POST", f"/minesweepers/{self.board}/watch")["watch_id"]
