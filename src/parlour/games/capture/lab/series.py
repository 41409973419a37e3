"""Many games between two teams."""

import os
import shutil
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from typing import Final

import msgspec

from parlour.core import Chance
from parlour.games.capture.lab import LabError
from parlour.games.capture.lab.game import Conditions
from parlour.games.capture.lab.players import Program
from parlour.games.capture.lab.results import Pairing, Result, play
from parlour.games.capture.lab.sandbox import Trusted
from parlour.games.capture.lab.teams import Team, build

_GAMES_AHEAD: Final = 4 * (os.cpu_count() or 1)


def pair_up(pool: Executor, first: Team, second: Team, conditions: Conditions) -> Pairing:
    """Builds both where they are, with no sandbox."""
    return Pairing((first.name, second.name), (_prepare(pool, first), _prepare(pool, second)), conditions)


def series(pool: Executor, pairing: Pairing, seed: int, games: int, *, replays: bool) -> Iterator[tuple[Result, bytes]]:
    """Each game's result in turn and, if wanted, its replay as JSON. Each seed is played twice."""
    ahead: deque[Future[tuple[Result, bytes]]] = deque()
    for game in range(games):
        ahead.append(pool.submit(_play, pairing, seed_of(seed, game), bool(game % 2), replays))
        if len(ahead) > _GAMES_AHEAD:
            yield ahead.popleft().result()
    while ahead:
        yield ahead.popleft().result()


def seed_of(seed: int, game: int) -> int:
    """The first pair's is the series' own, so the seed that a replay shows plays its pair again."""
    return Chance(str(seed).encode()).stream("pair", game // 2).getrandbits(48) if game > 1 else seed


def _prepare(pool: Executor, team: Team) -> Program:
    if team.build and (failure := pool.submit(build, Trusted().program(team.build, team.folder)).result()):
        raise LabError(f"{team.name}: {failure.rstrip()}")
    program = Trusted().program(team.command, team.folder)
    name = program.command[0]
    if not shutil.which(team.folder / name if "/" in name else name):
        raise LabError(f"{team.name}: there is no program called {name} to run")
    return program


def _play(pairing: Pairing, seed: int, swapped: bool, keeps_replay: bool) -> tuple[Result, bytes]:
    result, replay = play(pairing, seed, swapped=swapped)
    return result, msgspec.json.encode(replay) if keeps_replay else b""
