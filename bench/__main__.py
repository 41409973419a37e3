"""`make bench`: Parlour beside its peer, on servers of its own on loopback. It reads /proc, so it needs Linux."""

import resource
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from bench import peer, scale, workloads
from bench.load import measure
from tests.support.postgres import Postgres, find_binaries
from tests.support.servers import ServerProcess

SECONDS = 6
MOVES = {
    "Werewolves plays": workloads.werewolves,
    "Capture the Code actions": workloads.capture,
    "Minesweeper moves": workloads.minesweeper,
}
HEALTH, FLAT_FILE = "`/healthz`", "boardgame.io, FlatFile (no fsync)"


@contextmanager
def parlour(**variables):
    with TemporaryDirectory() as data, ServerProcess(Path(data), **variables) as server:
        yield server


def rates():
    with parlour() as server:
        yield HEALTH, uvloop.run(measure(server, workloads.health, SECONDS))
    for name, workload in MOVES.items():
        with parlour() as server:
            yield name, uvloop.run(measure(server, workload, SECONDS))
    if find_binaries():
        with Postgres(durable=True) as postgres:
            for name, workload in MOVES.items():
                with parlour(PARLOUR_DATABASE=postgres.new_database()) as server:
                    yield f"{name}, PostgreSQL", uvloop.run(measure(server, workload, SECONDS, database=postgres))
    else:
        print("PostgreSQL is left out: its binaries are not installed.", file=sys.stderr)
    if not shutil.which("npm"):
        print("The peer is left out: it needs Node and npm.", file=sys.stderr)
        return
    with TemporaryDirectory() as folder:
        peer.install(folder)
        for name, store in ((FLAT_FILE, ["store"]), ("boardgame.io, in memory", [])):
            with peer.serving(folder, *store) as server:
                yield name, uvloop.run(measure(server, peer.moves, SECONDS, kind=peer.Socket))


def ratios(figures):
    werewolves, capture, minesweeper = MOVES
    wanted = [
        (werewolves, FLAT_FILE, 1.5),
        (werewolves, HEALTH, 0.3),
        (capture, FLAT_FILE, 2),
        (minesweeper, FLAT_FILE, 2),
    ]
    for name, other, target in wanted + [(f"{name}, PostgreSQL", name, 0.6) for name in MOVES]:
        if name in figures and other in figures:
            ratio = figures[name].rate / figures[other].rate
            yield f"{name} ÷ {'SQLite' if other in MOVES else other}", f"{ratio:.2f}", f"{target}", ratio >= target


async def rows_of(trial, server):
    return [row async for row in trial(server)]


def show(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def show_target(work, measured, target, is_met):
    show(work, measured, target, "met" if is_met else "**missed**")


def main():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    show("Work", "Per second", "Median", "99th percentile", "Server CPU each", "Generator's CPU")
    print("|---" * 6 + "|")
    figures = {}
    for name, one in rates():
        figures[name] = one
        database = f" + {one.database_cpu_ms:.3f} in PostgreSQL" if one.database_cpu_ms else ""
        times = (f"{one.median_ms:.1f} ms", f"{one.slow_ms:.1f} ms", f"{one.cpu_ms:.3f} ms{database}")
        show(name, f"{one.rate:,.0f}", *times, f"{one.generator_load:.0%}")

    print("\n| Work | Measured | Target | |\n|---|---|---|---|")
    for row in ratios(figures):
        show_target(*row)
    for trial in (
        scale.round_clocks,
        scale.watchers,
        scale.growth,
        scale.long_match,
        scale.largest_board,
        scale.at_rest,
    ):
        with parlour() as server:
            for row in uvloop.run(rows_of(trial, server)):
                show_target(*row)


if __name__ == "__main__":
    main()
