"""Whether 40 SDK bots keep up with 600 rounds of 100 ms: python -m bench.capture_rounds [--processes]

The server is a process of its own, on a new data folder. Each team is one more, or one for each of its players.
"""

import argparse
import asyncio
import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench.load import parlour
from parlour.client.capture import AdminClient, Runner, Settings, TeamClient
from tests.support.servers import ADMIN_TOKEN

TEAM_SIZE, ROUND_MILLIS = 20, 100
TARGET_SHARE, TARGET_MILLIS = 0.99, 100
BOT = Path(__file__).parent.parent / "examples" / "starter.py"


def play_team(url, token, ground_id, processes, all_ready, joins):
    async def play():
        async with TeamClient(url, token) as client, Runner(client, BOT, processes=processes) as runner:
            await asyncio.to_thread(all_ready.wait)
            return await runner.play(await client.join(ground_id) if joins else client.ground(ground_id))

    return asyncio.run(play())


async def measure(url, options, pool, all_ready):
    async with AdminClient(url, ADMIN_TOKEN) as admin:
        tokens = [await admin.add_team(name) for name in ("Ants", "Bees")]
    async with TeamClient(url, tokens[0]) as host, TeamClient(url, tokens[1]) as guest:
        for client in (host, guest):
            await client.ensure_players(TEAM_SIZE)
        ground = await host.open_competition(Settings(rounds=options.rounds, round_millis=ROUND_MILLIS, sealed=True))
        teams = [
            pool.submit(play_team, url, token, ground.id, options.processes, all_ready, joins)
            for joins, token in enumerate(tokens)
        ]
        first = await ground.field()
        due = first.ends_at.timestamp() + (options.rounds - 1 - first.round) * ROUND_MILLIS / 1000
        await ground.field(after=options.rounds - 1)
        # As a client hears of it, so the commit and the answer's way are included.
        drift = (time.time() - due) * 1000
        return [(await asyncio.wrap_future(team)).total for team in teams], drift


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", action="store_true", help="a process for each of the 40 players")
    parser.add_argument("--rounds", type=int, default=600)
    options, context = parser.parse_args(), multiprocessing.get_context("spawn")
    with (
        parlour() as server,
        context.Manager() as manager,
        ProcessPoolExecutor(2, context) as pool,
    ):
        tallies, drift = asyncio.run(measure(server.url, options, pool, manager.Barrier(2)))
    counted, possible = sum(tally.counted for tally in tallies), 2 * TEAM_SIZE * options.rounds
    print(f"Counted in the round meant: {counted} of {possible}, {counted / possible:.2%} (target: {TARGET_SHARE:.0%})")
    print(f"The last round ended {drift:.0f} ms after its place on the grid (target: {TARGET_MILLIS} ms)")
    print(*tallies, f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", sep="\n")
    return counted / possible < TARGET_SHARE or abs(drift) > TARGET_MILLIS


if __name__ == "__main__":
    sys.exit(main())
