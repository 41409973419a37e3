"""`make bench`: Parlour beside its peer, on servers of its own on loopback. It reads /proc, so it needs Linux."""

import resource
import shutil
import sys
from contextlib import ExitStack
from operator import attrgetter
from tempfile import TemporaryDirectory

import uvloop

from bench import contests, peer, phones, scale, workloads
from bench.load import measure, parlour
from tests.support.postgres import Postgres, find_binaries

PASSES, SECONDS = 3, 4
MOVES = {
    "Werewolves plays": workloads.werewolves,
    "Capture the Code actions": workloads.capture,
    "Minesweeper moves": workloads.minesweeper,
    "A plugged-in game's moves": workloads.plug_in,
}
HEALTH, IN_MEMORY = "`/healthz`", "boardgame.io, in memory"
TRIALS = (
    phones.party,
    phones.fewer_tables,
    phones.tables,
    phones.stored,
    contests.round_clocks,
    contests.fewer_fields,
    contests.fields,
    contests.neighbours,
    scale.watchers,
    scale.growth,
    scale.long_match,
    scale.largest_board,
    scale.at_rest,
)


def one_pass(postgres, peer_folder):
    with parlour() as server:
        yield HEALTH, uvloop.run(measure(server, workloads.health, SECONDS))
    for name, workload in MOVES.items():
        with parlour() as server:
            yield name, uvloop.run(measure(server, workload, SECONDS))
        if postgres:
            with parlour(PARLOUR_DATABASE=postgres.new_database()) as server:
                yield f"{name}, PostgreSQL", uvloop.run(measure(server, workload, SECONDS, database=postgres))
    if peer_folder:
        with peer.serving(peer_folder) as server:
            yield IN_MEMORY, uvloop.run(measure(server, peer.moves, SECONDS, kind=peer.Socket))


def rates():
    """Each work's passes, slowest first. The workloads are interleaved, because a shared machine's speed drifts."""
    with ExitStack() as stack:
        postgres = peer_folder = None
        if find_binaries():
            postgres = stack.enter_context(Postgres(durable=True))
        else:
            print("PostgreSQL is left out: its binaries are not installed.", file=sys.stderr)
        if shutil.which("npm"):
            peer.install(peer_folder := stack.enter_context(TemporaryDirectory()))
        else:
            print("The peer is left out: it needs Node and npm.", file=sys.stderr)
        passes = [dict(one_pass(postgres, peer_folder)) for _ in range(PASSES)]
    return {name: sorted((one[name] for one in passes), key=attrgetter("rate")) for name in passes[0]}


def ratios(figures):
    wanted = [(name, IN_MEMORY, target) for name, target in zip(MOVES, (1.0, 1.5, 1.5, 1.0), strict=True)]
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


def show_rates():
    show(
        "Work",
        "Per second",
        "Slowest and fastest pass",
        "Median",
        "99th percentile",
        "Server CPU each",
        "Generator's CPU",
    )
    print("|---" * 7 + "|")
    figures = {}
    for name, passes in rates().items():
        figures[name] = one = passes[PASSES // 2]
        spread = f"{passes[0].rate:,.0f} to {passes[-1].rate:,.0f}"
        database = f" + {one.database_cpu_ms:.3f} in PostgreSQL" if one.database_cpu_ms else ""
        times = (f"{one.median_ms:.1f} ms", f"{one.slow_ms:.1f} ms", f"{one.cpu_ms:.3f} ms{database}")
        show(name, f"{one.rate:,.0f}", spread, *times, f"{one.generator_load:.0%}")
    print()
    return figures


def main(*chosen):
    """Runs the trials that are named, and `moves` for the first table. By default it runs all."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    names = ["moves", *(trial.__name__ for trial in TRIALS)]
    if unknown := set(chosen).difference(names):
        sys.exit(f"There is no benchmark called {min(unknown)}: give any of {', '.join(names)}.")
    figures = show_rates() if "moves" in (chosen or names) else {}
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    for row in ratios(figures):
        show_target(*row)
    for trial in (trial for trial in TRIALS if trial.__name__ in (chosen or names)):
        # No address may open thousands of streams, or a hundred thousand games in a minute.
        with parlour(PARLOUR_RATE_LIMITS="off" if trial in (scale.watchers, scale.growth) else "on") as server:
            for row in uvloop.run(rows_of(trial, server)):
                show_target(*row)


if __name__ == "__main__":
    main(*sys.argv[1:])
