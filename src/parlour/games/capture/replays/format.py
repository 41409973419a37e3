"""A replay: the events that a spectator is sent and, for a game of the lab, its trace."""

import gzip
import zlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.core import SPECTATOR
from parlour.core.local import BaseLocalMatch
from parlour.games.capture.replays.trace import Trace
from parlour.games.capture.rules import Ground, TeamId
from parlour.games.capture.rules.facts import Resolved, Started


class BadReplay(Exception):
    pass


class Ending(Struct, frozen=True, tag="ended"):
    winner: int | None
    """A side."""
    early: bool = False


class Replay(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    teams: tuple[str, str]
    events: list[Started | Resolved | Ending]
    """As `/ctc/arena/{id}/events` sends them."""
    trace: Trace | None = None


def replay_of(match: BaseLocalMatch[Ground], names: dict[TeamId, str], trace: Trace | None = None) -> Replay:
    """Of a match that is over. The sides are in the order of `names`, whichever team was the host."""
    sides = [[team.id for team in match.state.teams].index(team) for team in names]
    events: list[Started | Resolved | Ending] = []
    for fact in (event.fact for event in match.log if event.reaches(SPECTATOR)):
        if isinstance(fact, Started):
            events.append(replace(fact, players=tuple(fact.players[side] for side in sides)))
        elif isinstance(fact, Resolved):
            events.append(replace(fact, scores=tuple(fact.scores[side] for side in sides)))
    events.append(Ending(None if match.state.winner is None else list(names).index(match.state.winner)))
    first, second = names.values()
    return Replay(teams=(first, second), events=events, trace=trace)


def save(replay: Replay, file: Path, language: str = "en") -> None:
    """As JSON or, if the file's name ends in .html, as a page that needs no other file."""
    if is_page(file):
        from parlour.games.capture.replays.pages import replay_page  # slow to import

        file.write_text(replay_page(replay, language), "utf-8")
    else:
        file.write_bytes(msgspec.json.encode(replay))


def load(file: Path) -> Replay:
    """From JSON, which a league keeps compressed."""
    content = file.read_bytes()
    try:
        replay = msgspec.json.decode(gzip.decompress(content) if file.suffix == ".gz" else content, type=Replay)
    except (msgspec.DecodeError, UnicodeDecodeError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BadReplay(f"{file} is not a replay: {error}") from None
    if not _is_whole(replay):
        raise BadReplay(f"{file} is not a replay: its events don't run from the start of a match to its end")
    return replay


def is_page(file: Path) -> bool:
    return file.suffix.lower() == ".html"


def _is_whole(replay: Replay) -> bool:
    match replay.events:
        case [Started(players=(first, second)), *rounds, Ending()] if all(isinstance(one, Resolved) for one in rounds):
            traced = [set(one.players) for one in replay.trace.rounds] if replay.trace else None
            return traced in (None, [{*first, *second}] * len(rounds))
    return False
