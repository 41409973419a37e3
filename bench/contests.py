"""Whether Capture the Code keeps time: with many bots, and beside other people's heavy requests."""

import asyncio
import base64
import time
from datetime import datetime
from itertools import pairwise

from bench import workloads
from bench.load import Connection, request, slowest_percent
from tests.support.callers import CTC_ADMIN

LONGEST_MATCH = 10_000
TABS, TAB_PAUSE_SECONDS = 8, 1.5


async def play_competitions(server, count, rounds, millis, waits_on):
    """The share of actions that counted, and by how many milliseconds the first bot heard each round's end late."""
    control = await Connection.open(server.port)
    grounds = [await workloads.open_competition(control, rounds=rounds, roundMillis=millis) for _ in range(count)]
    due, heard, counted = {}, {}, []

    async def bot(connection, path, team, player):
        number = -1
        while True:
            score = await connection.call("GET", f"{path}/{waits_on}?after={number}", team)
            heard.setdefault((path, number), time.time())
            if score["gameOver"]:
                return await connection.close()
            number = score["round"]
            due[path, number] = datetime.fromisoformat(score["endsAt"]).timestamp()
            result = await connection.call("POST", f"{path}/user/{player}/action/CATCH", team)
            counted.append(result["accepted"] and result["round"] == number)

    async with asyncio.TaskGroup() as group:
        for path, teams in grounds:  # as so many pairs of teams would, not in the same millisecond
            for team, players in teams:
                await control.call("GET", "/ctc/me", team)
                if team is teams[1][0]:
                    await control.call("POST", f"{path}/join", team)
                for player in players:
                    group.create_task(bot(await Connection.open(server.port), path, team, player))
            await asyncio.sleep(0.9 * millis / 1000 / count)
    return sum(counted) / (count * 40 * rounds), [(heard[key] - due[key]) * 1000 for key in due]


async def round_clocks(server):
    share, lateness = await play_competitions(server, 20, 15, 1000, "round")
    late = slowest_percent(lateness)
    yield "20 competitions of 40 bots: actions that count", f"{share:.2%}", "100%", share == 1
    yield "The same: a round's end is late by, 99th percentile", f"{late:.0f} ms", "20 ms", late <= 20


async def fields(server, competitions=5):
    share, _ = await play_competitions(server, competitions, 100, 200, "field")
    work = f"{40 * competitions} bots at 200 ms a round, each waiting on `/field`: actions that count"
    yield work, f"{share:.2%}", "99.9%", share >= 0.999


def fewer_fields(server):
    return fields(server, 3)


async def longest_round_beside(server, work):
    """In milliseconds, as a bot of a 100 ms match hears it."""
    connection, ends = await Connection.open(server.port), []
    path, teams = await workloads.open_competition(connection, 5, rounds=LONGEST_MATCH, roundMillis=100)
    await connection.call("POST", f"{path}/join", teams[1][0])
    number, working = 0, None
    while len(ends) < 2 or not working.done():
        number = (await connection.call("GET", f"{path}/round?after={number}", teams[0][0]))["round"]
        ends.append(time.perf_counter())
        working = working or asyncio.ensure_future(work)
    await working
    await connection.call("DELETE", path, teams[0][0])
    return max(later - earlier for earlier, later in pairwise(ends)) * 1000


async def on_own_connections(server, messages, times=1, pause=0):
    async def send(message):
        connection = await Connection.open(server.port)
        for _ in range(times):
            await connection.send(message)
            await asyncio.sleep(pause)
        await connection.close()

    await asyncio.gather(*map(send, messages))


async def long_training(server):
    """The request for its report. Each of its twenty players acts in every round."""
    connections = [await Connection.open(server.port) for _ in range(20)]
    actions, turn = await workloads.open_training(connections[0])
    for _ in range(LONGEST_MATCH):
        await asyncio.gather(*(one.send(action) for one, action in zip(connections, actions, strict=True)))
        await connections[0].send(turn)
    return turn.replace(b"POST ", b"GET ").replace(b"/turn ", b"/report ")


async def neighbours(server):
    report = await long_training(server)
    rows = "".join(f"team_{team},player_{team}_{number}\n" for team in range(500) for number in range(20))
    class_list = {"file": base64.b64encode(f"Team,Player\n{rows}".encode()).decode()}

    async def watched_tournament():
        # Nobody comes, so eight matches are decided every second.
        cup = {"teams": [f"team_{team}" for team in range(64)], "checkInSeconds": 1}
        cup_id = await (await Connection.open(server.port)).call("PUT", "/ctc/tournament", CTC_ADMIN, cup)
        page = request("GET", f"/play/capture-the-code/tournaments/{cup_id}")
        await on_own_connections(server, [page] * TABS, 6, TAB_PAUSE_SECONDS)
        await (await Connection.open(server.port)).call("DELETE", f"/ctc/tournament/{cup_id}", CTC_ADMIN)

    works = {
        "an import of 500 teams of 20": on_own_connections(
            server, [request("POST", "/ctc/admin/teams", CTC_ADMIN, class_list)]
        ),
        "eight tabs on a 64-team tournament": watched_tournament(),
        "eight reports of 10,000 rounds": on_own_connections(server, [report] * TABS),
        "the deletion of 210,000 moves": on_own_connections(
            server, [request("DELETE", "/ctc/admin/trainings", CTC_ADMIN)]
        ),
    }
    for name, work in works.items():
        longest = await longest_round_beside(server, work)
        yield f"A 100 ms match beside {name}: longest round", f"{longest:.0f} ms", "150 ms", longest <= 150
