"""Makes a release's fixture: `python -m tests.releases.make`. Run it once, as the release is made.

The fixture is a backup, and notes on it: the way into each game, and what the server answered when asked about it.
"""

import gzip
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from parlour.app import MIGRATIONS
from parlour.storage.backup import back_up
from parlour.storage.folder import DataFolder
from tests.support.callers import CTC_ADMIN, bearer, new_competition, new_team, ok
from tests.support.servers import eventually, http_client, running_server

ROLES = ["werewolf", "seer", "villager", "villager"]
HOUSE_BOTS = ["random", "grabber"]
NO_SHERIFF = {"roles": {"sheriff": {"isEnabled": False}}}


def play_games(server, http):
    """Leaves games of every kind, finished and not, and returns the notes."""
    reads = []
    notes = {
        "minesweeper": _minesweeper(server, http, reads),
        "ctc": _ctc(http, reads),
        "werewolves": _werewolves(http, reads),
    }
    return notes | {"answers": [[path, who, ok(http.get(path, headers=_headers(who, notes)))] for path, who in reads]}


def _headers(who, notes):
    return notes["werewolves"]["tokens"][who] if isinstance(who, str) else who


def _minesweeper(server, http, reads):
    def start(**board):
        return "/minesweepers/" + ok(http.post("/minesweepers/", json=board))["id"]

    playing, paused, lost = (start(width=5, length=5, layout=[[0, 0], [4, 4]]) for _ in range(3))
    for game in (playing, paused, lost):
        ok(http.post(f"{game}/minefield/1/1/shovel"))
        ok(http.post(f"{game}/minefield/4/4/mark", headers={"Idempotency-Key": "first"}))
    ok(http.post(f"{paused}/pause"))
    ok(http.post(f"{lost}/minefield/0/0/shovel"))
    watch = "/minesweepers/watch/" + ok(http.post(f"{playing}/watch"))["watch_id"]

    won = start(preset="beginner")
    ok(http.post(f"{won}/minefield/4/4/shovel"))
    # A hint would cost it its rank.
    state = server.application.services.referee._memory.peek(won.rpartition("/")[2]).state
    for x, y in (state.board.grid.spot(cell) for cell, is_mined in enumerate(state.mines) if not is_mined):
        http.post(f"{won}/minefield/{x}/{y}/shovel?field=false")  # refused where an earlier one has spread
    ok(http.put(f"{won}/score", json={"nickname": "Zoë"}))

    daily = ok(http.post("/minesweepers/daily", headers=bearer(http.post("/minesweepers/guests"))))
    daily = f"/minesweepers/{daily['id']}"
    paths = [playing, paused, lost, won, daily, watch, f"{watch}/moves", f"{lost}/replay", f"{won}/replay"]
    reads += [(path, {}) for path in [*paths, "/minesweepers/leaderboards/beginner"]]
    return {"playing": playing, "paused": paused, "daily": daily}


def _ctc(http, reads):
    running, (host, (player, _)), (challenger, _) = new_competition(http, 2, rounds=5, roundMillis=60_000)
    ok(http.post(f"{running}/user/{player}/action/CATCH", headers=host))
    reads += [(running, host), (f"{running}/report", challenger), ("/ctc/team", host), ("/ctc/player", host)]

    trainer, (pupil, _) = new_team(http, 2)

    def train(rounds):
        path = "/ctc/training/" + ok(http.put("/ctc/training", json={"rounds": rounds}, headers=trainer))
        for _ in range(2):
            ok(http.post(f"{path}/user/{pupil}/action/CATCH", headers=trainer))
            ok(http.post(f"{path}/turn", headers=trainer))
        reads.extend((path + part, trainer) for part in ("", "/report", "/round/1"))
        return path

    def tournament(**settings):
        path = "/ctc/tournament/" + ok(http.put("/ctc/tournament", json=settings, headers=CTC_ADMIN))
        reads.append((path, {}))
        return path

    train(2)
    brief = {"rounds": 2, "roundMillis": 100, "teamSize": 2}
    over = tournament(teams=[], houseBots=HOUSE_BOTS, **brief)
    eventually(lambda: ok(http.get(over))["status"] == "over")
    entrant, _ = new_team(http, 2)
    entrant_name = ok(http.get("/ctc/me", headers=entrant))["teamName"]
    waiting = tournament(teams=[entrant_name], houseBots=HOUSE_BOTS[:1], checkInSeconds=3600, **brief)
    return {
        "competition": {"path": running, "team": host, "player": player},
        "training": {"path": train(3), "team": trainer},
        "tournament": {"path": waiting, "team": entrant},
    }


def _werewolves(http, reads):
    account = {"email": "Ana@example.org", "password": "full moon"}
    user = ok(http.post("/werewolves/users", json=account))
    tokens = {
        "account": bearer(http.post("/werewolves/users/login", json=account)),
        "guest": bearer(http.post("/werewolves/guests")),
    }

    def game(who, plays, undos=0):
        """The seer looks, the wolf eats a villager, and the village hangs the wolf. Gives the plays that are left."""
        players = [{"name": f"Joueur n°{seat}", "role": role} for seat, role in enumerate(ROLES)]
        made = ok(http.post("/werewolves/games", json={"players": players, "options": NO_SHERIFF}, headers=tokens[who]))
        path, (wolf, seer, eaten, _) = f"/werewolves/games/{made['_id']}", (one["_id"] for one in made["players"])
        story = [
            {"source": "seer", "action": "look", "targets": [{"player": wolf}]},
            {"source": "werewolves", "action": "eat", "targets": [{"player": eaten}]},
            {"source": "all", "action": "vote", "votes": [{"from": seer, "for": wolf}]},
        ]
        for play in story[:plays]:
            ok(http.post(f"{path}/play", json=play, headers=tokens[who]))
        for _ in range(undos):
            ok(http.post(f"{path}/undo", headers=tokens[who]))
        reads.extend([(path, who), (f"{path}/history", who)])
        return {"path": path, "who": who, "story": story, "played": plays - undos}

    def table():
        path = "/werewolves/tables/" + ok(http.post("/werewolves/tables", headers=tokens["account"]))["code"]
        return path, [bearer(http.post(f"{path}/seats", json={"name": name})) for name in ("Ben", "Cléo", "Dan")]

    game("account", 3)
    games = [game("account", 3, undos=1), game("guest", 1)]
    playing, seats = table()
    ok(http.post(f"{playing}/bots", json={"name": "Tin"}, headers=tokens["account"]))
    ok(http.post(f"{playing}/start", json={"roles": ROLES}, headers=tokens["account"]))
    ok(http.post("/werewolves/seat/play", json={"action": "elect-sheriff", "targets": []}, headers=seats[0]))
    ok(http.post(f"{playing}/clock", json={"change": "pause"}, headers=tokens["account"]))
    reads += [(f"/werewolves/users/{user['_id']}", "account"), (playing, "account")]
    reads += [("/werewolves/seat", seat) for seat in seats]
    return {
        "account": account,
        "tokens": tokens,
        "games": games,
        "table": {"path": playing, "seats": seats},
        "lobby": table()[0],
    }


def main():
    stem = Path(__file__).parent / version("parlour")
    with tempfile.TemporaryDirectory() as scratch:
        data, backup = Path(scratch, "data"), Path(scratch, "backup")
        with running_server(data, database=None) as server, http_client(server.url) as http:
            notes = play_games(server, http)
            back_up(DataFolder(data), None, MIGRATIONS, backup, overwrite=False)
        for suffix, content in ((".db.gz", backup.read_bytes()), (".json.gz", json.dumps(notes).encode())):
            with Path(f"{stem}{suffix}").open("xb") as file:  # a release's fixture is never made again
                file.write(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main()
