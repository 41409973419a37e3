"""What is not a rate: watchers, growth, and a server at rest. Each yields rows of results."""

import asyncio
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from statistics import median

from bench import workloads
from bench.load import Connection, cpu_seconds, measure, parlour, request, resident_mib

WATCHERS = 5000


async def watchers(server):
    control = await Connection.open(server.port)
    path, teams = await workloads.open_competition(control, roundMillis=60_000)
    await control.call("POST", f"{path}/join", teams[1][0])
    before, streams = resident_mib(server.process.pid), []
    for _ in range(WATCHERS):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(request("GET", f"/ctc/arena/{path.rpartition('/')[2]}/events"))
        await reader.readuntil(b"id: 1\n")
        streams.append((reader, writer))
    each = (resident_mib(server.process.pid) - before) * 1024 / WATCHERS
    start = time.perf_counter()
    await asyncio.gather(control.call("DELETE", path, teams[0][0]), *(one.readuntil(b"id: 2\n") for one, _ in streams))
    reach = time.perf_counter() - start
    for _, writer in streams:
        writer.close()
    yield f"{WATCHERS:,} watchers of one match: memory for each", f"{each:.0f} KiB", "50 KiB", each < 50
    yield "The same: an event reaches all in", f"{reach:.2f} s", "1 s", reach <= 1


async def open_games(server, count):
    """Each is played a little, so that it has a log."""

    async def play(share):
        connection = await Connection.open(server.port)
        for _ in range(share):
            game = await connection.call("POST", "/minesweepers/", None, {"preset": "beginner"})
            await connection.send(request("POST", f"/minesweepers/{game['id']}/minefield/4/4/shovel?field=false"))
        await connection.close()

    await asyncio.gather(*(play(count // 50) for _ in range(50)))


async def cost_beside_small(server):
    """The two servers take turns, so that the machine's drift is not taken for growth."""
    with parlour(PARLOUR_RATE_LIMITS="off") as small:
        await open_games(small, 100)
        costs = [(await measure(one, workloads.minesweeper, 2)).cpu_ms for one in (server, small) * 5]
    return median(costs[::2]) / median(costs[1::2])


async def growth(server):
    await open_games(server, 20_000)  # by now the memory of matches is full
    filled = resident_mib(server.process.pid)
    await open_games(server, 50_000)
    grown = resident_mib(server.process.pid) - filled
    await open_games(server, 30_000)
    with closing(sqlite3.connect(server.data / "parlour.db")) as database:
        (stored,) = database.execute("SELECT count(*) FROM matches").fetchone()
    ratio = await cost_beside_small(server)
    server.stop()
    start = time.perf_counter()
    server.start()
    start_up = time.perf_counter() - start
    yield f"A move's CPU with {stored:,} stored matches, over that with 100", f"{ratio:.2f}", "1.2", ratio <= 1.2
    yield "The same: start-up", f"{start_up:.2f} s", "2 s", start_up < 2
    yield "Memory gained over 50,000 more games", f"{grown:.1f} MiB", "flat (5 MiB)", grown < 5


async def long_match(server):
    connection = await Connection.open(server.port)
    actions, turn = await workloads.open_training(connection)

    async def cost():
        before = cpu_seconds(server.process.pid)
        for message in [*actions, turn] * 50:
            await connection.send(message)
        return cpu_seconds(server.process.pid) - before

    for _ in range(5):
        await connection.send(turn)
    early = await cost()
    for _ in range(4945):
        await connection.send(turn)
    ratio = await cost() / early
    yield "A move's CPU from round 5,000, over that from round 5", f"{ratio:.2f}", "1.2", ratio <= 1.2


async def largest_board(server):
    connection, times = await Connection.open(server.port), []
    for _ in range(5):
        game = await connection.call("POST", "/minesweepers/", None, {"width": 250, "length": 250, "layout": [[0, 0]]})
        start = time.perf_counter()
        answer = await connection.send(request("POST", f"/minesweepers/{game['id']}/minefield/99/99/shovel"))
        times.append((time.perf_counter() - start) * 1000)
        assert len(json.loads(answer)["cell_changes"]) == 250 * 250 - 1
    yield "The largest board, opened by one shovel; slowest of 5", f"{max(times):.0f} ms", "250 ms", max(times) < 250


async def at_rest(server):
    before = cpu_seconds(server.process.pid)
    await asyncio.sleep(5)
    load, memory = (cpu_seconds(server.process.pid) - before) / 5, resident_mib(server.process.pid)
    help_time = median([await asyncio.to_thread(time_of_help) for _ in range(5)])
    yield "An idle server: memory", f"{memory:.0f} MiB", "100 MiB", memory < 100
    yield "The same: CPU", f"{load:.1%} of a core", "none (0.5%)", load < 0.005
    yield "`parlour --help`", f"{help_time:.2f} s", "0.3 s", help_time < 0.3


def time_of_help():
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "parlour", "--help"], check=True, capture_output=True)
    return time.perf_counter() - start
