"""What each of the connections does. Only accepted moves are counted; opening the next game is overhead."""

import gzip
import json
import secrets
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from bench.load import request
from bench.village import MOVES_A_MATCH
from parlour.games.minesweeper.rules import PRESETS, Board, Cell
from parlour.games.minesweeper.rules.board import lay_mines
from parlour.games.minesweeper.rules.digging import dig
from tests.support.callers import CTC_ADMIN

RECORDINGS = next((Path(__file__).parent.parent / "tests/games/werewolves/fixtures").glob("*.jsonl.gz"))


async def health(connection, _number):
    message = request("GET", "/healthz")

    async def run(watch):
        while True:
            await watch.send(connection, message)

    return run


@cache
def recordings():
    games = map(json.loads, gzip.decompress(RECORDINGS.read_bytes()).splitlines())
    return [(game["create"], [step["play"] for step in game["steps"] if "error" not in step]) for game in games]


def with_ids(play, game):
    ids, cards = ([one["_id"] for one in game.get(key, ())] for key in ("players", "additionalCards"))
    body = dict(play)
    if "targets" in play:
        body["targets"] = [target | {"player": ids[target["player"]]} for target in play["targets"]]
    if "votes" in play:
        body["votes"] = [{"from": ids[voter], "for": ids[choice]} for voter, choice in play["votes"]]
    if "card" in play:
        body["card"] = cards[play["card"]]
    return body


async def werewolves(connection, number):
    master = bearer(await connection.call("POST", "/werewolves/guests"))

    async def run(watch):
        for deal, plays in islice(cycle(recordings()), 3 * number, None):
            game = await connection.call("POST", "/werewolves/games", master, deal)
            path = f"/werewolves/games/{game['_id']}"
            for play in plays:
                answer = await watch.send(connection, request("POST", f"{path}/play", master, with_ids(play, game)))
            if not plays or b'"status":"playing"' in answer:
                await connection.call("PATCH", path, master, {"status": "canceled"})

    return run


async def new_team(connection, size=20):
    token = secrets.token_hex(32)
    await connection.call("PUT", "/ctc/team", CTC_ADMIN, {"teamName": f"team_{token[:12]}", "teamToken": token})
    team = {"Authorization": f"token {token}"}
    return team, [await connection.call("PUT", "/ctc/player", team, {"name": f"p{at}"}) for at in range(size)]


async def open_competition(connection, size=20, **settings):
    teams = [await new_team(connection, size) for _ in range(2)]
    path = "/ctc/competition/" + await connection.call("PUT", "/ctc/competition", teams[0][0], settings)
    return path, teams


async def open_training(connection):
    """The twenty actions of a round, and the request that ends it."""
    team, players = await new_team(connection)
    path = "/ctc/training/" + await connection.call("PUT", "/ctc/training", team, {"rounds": 10_000})
    aims = zip(players, players[1:] + players[:1], strict=True)
    actions = [request("POST", f"{path}/user/{player}/action/GRAP/target/{target}", team) for player, target in aims]
    return actions, request("POST", f"{path}/turn", team)


async def capture(connection, _number):
    """Each on a ground of its own, the hardest case: no two actions share the writing of a state."""
    actions, turn = await open_training(connection)

    async def run(watch):
        while True:
            for action in actions:
                if b'"accepted":true' not in await watch.send(connection, action):
                    raise RuntimeError("an action was not accepted")
            await connection.send(turn)

    return run


def expert_game(random):
    """A layout, and the moves that win it: a shovel for each free cell that is still covered, a mark for each mine."""
    board = Board(*PRESETS["expert"])
    grid, mines = board.grid, lay_mines(board, 0, random)
    field, moves = bytearray([Cell.UNKNOWN]) * grid.size, []
    for cell in range(grid.size):
        if field.count(Cell.UNKNOWN) > board.mines and (mines[cell] or dig(grid, mines, field, [cell])):
            moves.append(
                "/minefield/{}/{}/{}?field=false".format(*grid.spot(cell), "mark" if mines[cell] else "shovel")
            )
    return {"preset": "expert", "layout": [grid.spot(cell) for cell in range(grid.size) if mines[cell]]}, moves


async def minesweeper(connection, number):
    board, moves = expert_game(Random(number))

    async def run(watch):
        while True:
            path = "/minesweepers/" + (await connection.call("POST", "/minesweepers/", None, board))["id"]
            for move in moves:
                await watch.send(connection, request("POST", path + move))

    return run


async def open_table(connection, game, names):
    """The table's path, its host's headers, and each seat's."""
    host = bearer(await connection.call("POST", "/guests"))
    path = "/tables/" + (await connection.call("POST", "/tables", host, {"game": game}))["code"]
    return path, host, [bearer(await connection.call("POST", f"{path}/seats", None, {"name": name})) for name in names]


async def plug_in(connection, _number):
    names = [f"Player {seat}" for seat in range(10)]
    table, host, (seat, *_) = await open_table(connection, "village", names)

    async def run(watch):
        await connection.call("POST", f"{table}/start", host)
        for game in count(1):
            for move in range(MOVES_A_MATCH):
                answer = {"prompt": f"{game}.{move + 1}", "picks": {"player": [names[move % 10]]}}
                await watch.send(connection, request("POST", "/seat/play", seat, answer))
            await connection.call("POST", f"{table}/rematch", host)

    return run


def bearer(answer):
    return {"Authorization": f"Bearer {answer['token']}"}
