"""What an operator waits for: a clock's takeover, a backup and a restore. python -m bench.operations"""

import os
import signal
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from bench.load import Connection, parlour
from bench.scale import open_games
from bench.workloads import open_competition
from tests.support.postgres import Postgres
from tests.support.servers import start_parlour

ROUNDS, ROUND_MILLIS, TAKEOVERS = 10, 100, 5
MATCHES = 100_000


async def longest_round(doomed, survivor, fault):
    """In milliseconds, as heard at the survivor. The match began on the other node, which fails halfway."""
    first, second = await Connection.open(doomed.port), await Connection.open(survivor.port)
    path, (_, (team, _)) = await open_competition(first, rounds=ROUNDS, roundMillis=ROUND_MILLIS)
    await first.call("POST", f"{path}/join", team)
    heard = []
    for number in range(ROUNDS):
        await second.call("GET", f"{path}/round?after={number}", team)
        heard.append(time.perf_counter())
        if number == ROUNDS // 2:
            doomed.process.send_signal(fault)
    return max(later - earlier for earlier, later in pairwise(heard)) * 1000


def takeovers(postgres):
    url = postgres.new_database()
    with parlour(PARLOUR_DATABASE=url) as survivor:
        for fault in (signal.SIGKILL, signal.SIGSTOP):
            rounds = []
            for _ in range(TAKEOVERS):
                with parlour(PARLOUR_DATABASE=url) as doomed:
                    rounds.append(uvloop.run(longest_round(doomed, survivor, fault)))
            print(
                f"{fault.name} of a node, {TAKEOVERS} times: a {ROUND_MILLIS} ms round took up to {max(rounds):.0f} ms"
            )


def time_command(label, *arguments):
    start = time.perf_counter()
    with start_parlour(*arguments) as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, process.stdout.read()
    print(f"{label}: {time.perf_counter() - start:.1f} s, at most {usage.ru_maxrss / 1024:.0f} MiB")


def backups(postgres):
    with TemporaryDirectory() as name, parlour(PARLOUR_RATE_LIMITS="off") as server:
        folder = Path(name)
        file, on_postgres = folder / "backup", ("--data", folder / "node", "--database", postgres.new_database())
        uvloop.run(open_games(server, MATCHES))
        time_command("Backup of SQLite", "backup", file, "--data", server.data)
        print(f"The file, with {MATCHES:,} matches: {file.stat().st_size / 1e6:.0f} MB")
        time_command("Restore into SQLite", "restore", file, "--data", folder / "restored")
        time_command("Restore into PostgreSQL", "restore", file, *on_postgres)
        time_command("Backup of PostgreSQL", "backup", file, "--overwrite", *on_postgres)


if __name__ == "__main__":
    with Postgres(durable=True) as server:
        takeovers(server)
        backups(server)
