"""Whether a flood of hints on hard positions delays anyone else: python -m bench.minesweeper_flood

The server is a process of its own. It needs Linux, for a second loopback address and for the workers' memory.
"""

import asyncio
import os
import re
import secrets
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import httpx

from bench.load import children, parlour
from parlour.client.capture import AdminClient, Settings, TeamClient
from tests.support.servers import ADMIN_TOKEN

ROUNDS, ROUND_MILLIS, FLOODERS = 80, 100, 40
TARGET_MILLIS = 100


def client(url, address):
    transport = httpx.AsyncHTTPTransport(local_address=address)
    return httpx.AsyncClient(base_url=f"{url}/minesweepers", transport=transport, timeout=120, trust_env=False)


async def new_game(http, **board):
    return "/" + (await http.post("/", json=board)).raise_for_status().json()["id"]


async def hard_position(http, side, numbers_a_side):
    """Numbers two cells apart among many mines: one wide region, which settles next to nothing."""
    random, steps = Random(1), range(1, 2 * numbers_a_side, 2)
    opened = {(x, y) for x in steps for y in steps}
    layout = [(x, y) for x in range(side) for y in range(side) if (x, y) not in opened and random.random() < 0.45]
    game = await new_game(http, width=side, length=side, layout=layout)
    for x, y in opened:
        await http.post(f"{game}/minefield/{x}/{y}/shovel?field=false")
    return game


async def timed(request):
    started = time.perf_counter()
    answer = (await request).raise_for_status()
    return (time.perf_counter() - started) * 1000, answer


async def repeat(request, times):
    while True:
        times.append((await timed(request()))[0])
        await asyncio.sleep(0.02)


async def flood(http, game, statuses):
    while True:
        statuses[(await http.get(f"{game}/hint")).status_code] += 1
        await asyncio.sleep(0.1)


async def round_delays(url):
    """How long after its end each round of a Capture the Code match is heard of."""
    async with AdminClient(url, ADMIN_TOKEN) as admin:
        tokens = [await admin.add_team(secrets.token_hex(4)) for _ in range(2)]
    async with TeamClient(url, tokens[0]) as host, TeamClient(url, tokens[1]) as guest:
        for team in (host, guest):
            await team.ensure_players(1)
        ground = await host.open_competition(Settings(rounds=ROUNDS + 20, round_millis=ROUND_MILLIS))
        await guest.join(ground.id)
        delays, field = [], await ground.field()
        while field.round < ROUNDS:
            due, field = field.ends_at.timestamp(), await ground.field(after=field.round)
            delays.append((time.time() - due) * 1000)
        return delays


async def measure(title, url, flooder, flooded):
    moves, hints, statuses = [], [], Counter()
    async with client(url, "127.0.0.2") as other:
        game = await new_game(other, preset="expert", first_shovel="opening")
        await other.post(f"{game}/minefield/15/8/shovel")
        await other.get(f"{game}/hint")
        marked = await new_game(other)
        tasks = [asyncio.create_task(flood(flooder, flooded, statuses)) for _ in range(FLOODERS if flooded else 0)]
        tasks.append(asyncio.create_task(repeat(lambda: other.post(f"{marked}/minefield/0/0/mark"), moves)))
        tasks.append(asyncio.create_task(repeat(lambda: other.get(f"{game}/hint"), hints)))
        rounds = await round_delays(url)
        for task in tasks:
            if not task.cancel():
                task.result()  # raises what stopped it, such as a refusal of the other player's hint
    print(title, dict(statuses) or "")
    for name, times in (("move", moves), ("round", rounds), ("expert hint", hints)):
        print(f"  {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")
    return max(moves + rounds)


def peak_megabytes_of_a_worker():
    statuses = [Path(f"/proc/{worker}/status").read_text() for one in children("self") for worker in children(one)]
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) // 1024


async def main(url):
    async with client(url, "127.0.0.1") as flooder:
        large, small = await hard_position(flooder, 250, 30), await hard_position(flooder, 50, 12)
        await flooder.get(f"{large}/hint")  # starts the worker
        millis, answer = await timed(flooder.get(f"{large}/hint"))
        print(f"One hint on a hard 250 x 250 position: {millis:.0f} ms, exact: {answer.json()['exact']}")
        await measure("No flood", url, flooder, None)
        slowest = await measure("A flood on 250 x 250", url, flooder, large)
        await measure("And one on 50 x 50", url, flooder, small)
    print(f"The largest worker's peak memory: {peak_megabytes_of_a_worker()} MB")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return slowest > TARGET_MILLIS


if __name__ == "__main__":
    with parlour(PARLOUR_RATE_LIMITS="on") as server:
        sys.exit(asyncio.run(main(server.url)))
