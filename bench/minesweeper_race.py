"""A full race on a real server: python -m bench.minesweeper_race

Twenty seats make up to three shovels a second on an expert board. Each follows its stream and fetches its page's
fragment after every event, as a browser does.
"""

import asyncio
import os
import time
from random import Random
from statistics import median, quantiles

import aiohttp
import msgspec

from bench.load import cpu_seconds, parlour
from parlour.games.minesweeper.race.game import Race, View

SEATS, SHOVELS_A_SECOND, SECONDS = 20, 3, 20


async def call(http, method, path, token=None, body=None):
    async with http.request(method, path, json=body, headers={"Authorization": f"Bearer {token}"}) as answer:
        answer.raise_for_status()
        return await (answer.json() if answer.content_type == "application/json" else answer.text())


async def follow(http, token, fetches):
    async with http.get("/seat/events", headers={"Authorization": f"Bearer {token}"}) as stream:
        async for _ in stream.content.iter_any():
            fetches.append(len(await call(http, "GET", "/play/minesweeper-race/seat/view", token)))


async def play(http, token, times):
    random, ends_at = Random(token), time.monotonic() + SECONDS
    await asyncio.sleep(random.random())
    seat = await call(http, "GET", "/seat", token)
    while time.monotonic() < ends_at:
        picks = Race().bot(msgspec.convert(seat["view"], View), None, random)
        started = time.perf_counter()
        seat = await call(http, "POST", "/seat/play", token, {"prompt": seat["prompt"]["id"], "picks": picks})
        times.append((time.perf_counter() - started) * 1000)
        await asyncio.sleep(1 / SHOVELS_A_SECOND)


async def main(server):
    async with aiohttp.ClientSession(server.url) as http:
        host = (await call(http, "POST", "/guests"))["token"]
        table = "/tables/" + (await call(http, "POST", "/tables", host, {"game": Race.name}))["code"]
        seats = [(await call(http, "POST", f"{table}/seats", body={"name": f"P{n}"}))["token"] for n in range(SEATS)]
        await call(http, "POST", f"{table}/start", host, {"options": {"preset": "expert"}})
        await call(http, "POST", f"{table}/clock", host, {"change": "skip"})
        times, fetches, idle = [], [], cpu_seconds(server.process.pid)
        following = [asyncio.create_task(follow(http, token, fetches)) for token in seats]
        await asyncio.gather(*(play(http, token, times) for token in seats))
        for task in following:
            task.cancel()
    print(
        f"{len(times):,} shovels: median {median(times):.0f} ms, 99th percentile {quantiles(times, n=100)[-1]:.0f} ms"
    )
    print(f"{len(fetches):,} fragments of {median(fetches) / 1000:.0f} KB")
    print(f"The server used {cpu_seconds(server.process.pid) - idle:.1f} s of CPU time in {SECONDS} s")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    with parlour() as server:
        asyncio.run(main(server))
