"""Which games a league has, and playing those whose results it lacks.

Games are stored by the pair, under a hash of all that decides them. So a league that was interrupted goes on where it
was, and a team that has changed plays again while the others' results stand.
"""

import gzip
import hashlib
import secrets
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from importlib.metadata import version
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Chance
from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.league.entries import Entry
from parlour.games.capture.lab.network import NETWORKS
from parlour.games.capture.lab.players import Program
from parlour.games.capture.lab.results import Pairing, Result, play
from parlour.games.capture.lab.sandbox import Sandbox
from parlour.games.capture.lab.teams import Team, build


class Plan(Struct, frozen=True):
    networks: tuple[str, ...]
    games: int
    """Of two teams on one network."""
    conditions: Conditions
    seed: int | None
    """Without one, each pair's seed is drawn when it is played, so that nobody can know it."""
    against: tuple[str, ...]
    """If there are any, teams play only these."""


class Pair(NamedTuple):
    entries: tuple[Entry, Entry]
    network: str
    number: int
    games: int
    """Two, but for the last pair of an odd number."""
    file: Path

    @property
    def is_forfeit(self) -> bool:
        return any(entry.problem for entry in self.entries)

    def results(self) -> list[Result] | None:
        try:
            return msgspec.json.decode(self.file.read_bytes(), type=list[Result])
        except (FileNotFoundError, msgspec.DecodeError):  # not played, or cut short as it was written
            return None


def replay_file(results_file: Path, game: int) -> Path:
    return results_file.with_name(f"{results_file.stem}-{game}.json.gz")


def schedule(entries: Sequence[Entry], plan: Plan, folder: Path) -> list[Pair]:
    pairs, release = [], version("parlour")
    for both in combinations(entries, 2):
        if plan.against and sum(entry.name in plan.against for entry in both) != 1:
            continue
        teams = [(entry.name, entry.hash) for entry in both]
        for network in plan.networks:
            for number, first in enumerate(range(0, plan.games, 2)):
                games = min(2, plan.games - first)
                key = (release, teams, plan.conditions, network, NETWORKS[network], plan.seed, number, games)
                name = hashlib.sha256(msgspec.json.encode(key)).hexdigest()[:24]
                pairs.append(Pair(both, network, number, games, folder / f"{name}.json"))
    return pairs


def prepare(pool: Executor, pairs: Sequence[Pair], sandbox: Sandbox) -> list[Pair]:
    """Builds the teams that have games to play, notes the problem of each that fails, and returns those games."""
    missing = [pair for pair in pairs if pair.results() is None]
    known = {entry for pair in set(pairs) - set(missing) for entry in pair.entries}
    # The new ones first: if they fail, nobody else need be built.
    for wanted in (False, True):
        playing = {entry for pair in missing if not (wanted and pair.is_forfeit) for entry in pair.entries}
        _build(pool, (entry for entry in playing if (entry in known) == wanted and not entry.problem), sandbox)
    return [pair for pair in missing if not pair.is_forfeit]


def play_all(pool: Executor, pairs: Sequence[Pair], plan: Plan, sandbox: Sandbox) -> Iterator[Result]:
    """Each game, once it is stored."""
    futures = []
    for pair in pairs:
        first, second = (cast(Team, entry.team) for entry in pair.entries)
        pairing = Pairing(
            (pair.entries[0].name, pair.entries[1].name),
            (sandbox.program(first.command, first.folder), sandbox.program(second.command, second.folder)),
            replace(plan.conditions, network=pair.network),
        )
        chance = Chance(secrets.token_bytes() if plan.seed is None else str(plan.seed).encode())
        seed = chance.stream(pair.network, pair.number).getrandbits(48)
        futures.append(pool.submit(_play_pair, pairing, seed, pair.games, pair.file))
    for future in as_completed(futures):
        yield from future.result()


def _build(pool: Executor, entries: Iterable[Entry], sandbox: Sandbox) -> None:
    futures = {}
    for entry in entries:
        team = cast(Team, entry.team)
        program = sandbox.program(team.command, team.folder)
        steps = sandbox.program(team.build, team.folder, building=True) if team.build else None
        name = program.command[-len(team.command)]  # as the sandbox will run it
        search = sandbox.program(["sh", "-c", 'command -v -- "$0"', name], team.folder)
        futures[entry] = pool.submit(_build_one, steps, search, team.command[0])
    for entry, future in futures.items():
        entry.problem = future.result()


def _build_one(steps: Program | None, search: Program, name: str) -> str | None:
    # A toolchain that is missing must not leave a term's worth of stored losses.
    return (steps and build(steps)) or (build(search) and f"there is no program called {name} to run")


def _play_pair(pairing: Pairing, seed: int, games: int, file: Path) -> list[Result]:
    results = []
    for game in range(games):
        result, replay = play(pairing, seed, swapped=bool(game))
        replay_file(file, game).write_bytes(gzip.compress(msgspec.json.encode(replay), 6))
        results.append(result)
    file.write_bytes(msgspec.json.encode(results))  # last, since it stands for the whole pair
    return results
