"""Makes the fixture of a release from 0.2.0 on: `python -m tests.releases.make_with_tables`.

It has all that `make` stores, and what came with the shared tables. Its notes on those are under "tables".
"""

from functools import partial
from unittest.mock import patch

from tests.releases import make
from tests.support.callers import CTC_ADMIN, bearer, ok
from tests.support.servers import eventually, running_server
from tests.tables.tables import PLUGINS, Table

FURTHER_ROLES = ["werewolf", "devoted-servant", "prejudiced-manipulator", "seer", "villager", "villager"]
NAMES = ("Ben", "Cléo", "Dan", "Eve", "Fay", "Gus")


def play_games(server, http, earlier=make.play_games):
    notes = earlier(server, http)
    host = notes["werewolves"]["tokens"]["account"]
    tables = {game: _paused_table(http, host, game) for game in ("liars-dice", "minesweeper-race", "werewolves")}
    reads = [(_own_games(http, host), "account"), (_cup_with_legs(http), {})]
    answers = [[path, who, ok(http.get(path, headers=host if who else {}))] for path, who in reads]
    # What a daily game shows changes at midnight.
    lasting = [answer for answer in notes["answers"] if answer[0] != notes["minesweeper"]["daily"]]
    return notes | {"tables": tables, "answers": lasting + answers}


def _paused_table(http, host, game):
    """A kept group in its second game, with talk from before it."""
    table = Table(http, game)
    table.headers, table.code = host, ok(http.post("/tables", json={"game": game}, headers=host))["code"]
    seats = [bearer(table.join(name)) for name in NAMES]
    ok(table.call("PUT", "/keep", {"isKept": True}))
    options = {"deck": FURTHER_ROLES, "talk": {"isEnabled": True}} if game == "werewolves" else {}
    table.start(**options)
    ok(table.call("POST", "/cancel"))
    ok(table.call("POST", "/again"))
    ok(http.post("/seat/say", json={"channel": "all", "text": "Encore une fois ?"}, headers=seats[0]))
    table.start(**options)
    ok(table.clock("pause"))
    seen = [[ok(http.get(path, headers=seat)) for path in ("/seat", "/seat/talk")] for seat in seats]
    return {"code": table.code, "seats": seats, "seen": seen}


def _own_games(http, player):
    board = {"width": 3, "length": 3, "layout": [[0, 0]]}
    won = ok(http.post("/minesweepers/", json=board, headers=player))["id"]
    ok(http.post(f"/minesweepers/{won}/minefield/2/2/shovel"))
    return "/minesweepers/games"


def _cup_with_legs(http):
    plan = {"teams": [], "houseBots": ["champion", "grabber"], "legs": 2, "rounds": 2, "roundMillis": 100}
    path = "/ctc/tournament/" + ok(http.put("/ctc/tournament", json=plan, headers=CTC_ADMIN))
    eventually(lambda: ok(http.get(path))["status"] == "over")
    return path


if __name__ == "__main__":
    with patch.multiple(make, play_games=play_games, running_server=partial(running_server, game=PLUGINS[:1])):
        make.main()
