"""Plays a series' games, one after another."""

import inspect
import random
from pathlib import Path
from typing import Any

from parlour.agents.asking import Contestant
from parlour.agents.catalogue import find_game
from parlour.agents.language_model import Endpoint
from parlour.agents.loading import BUILT_IN, digest, load_agent
from parlour.agents.playing import Umpire
from parlour.client import ParlourError
from parlour.core.prompts import Outcome, Seat
from parlour.core.table_game import TableGame
from parlour.kit import LocalMatch
from parlour.kit.at_table import KitTableGame, options_for
from parlour.series.plan import GameResult, Plan, SeatResult
from parlour.series.transcript import write_game


class Worker:
    """Making one raises `ParlourError`, `UnknownGame` or `BadOptions` for a plan that can't be played."""

    def __init__(self, plan: Plan, endpoint: Endpoint, out: Path | None) -> None:
        self.plan, self._out = plan, out
        self._game, self._names = find_game(plan.game), plan.names()
        self._options = options_for(self._game, plan.options)
        self._loaded = {name: load_agent(name, endpoint) for name in (*plan.agents, *[plan.others] * bool(plan.role))}
        labels = [self._loaded[name].label for name in plan.agents]
        self.labels = [
            f"{one} #{labels[: at + 1].count(one)}" if labels.count(one) > 1 else one for at, one in enumerate(labels)
        ]
        self.versions = [one.version for one in self._loaded.values()] + [_version_of(self._game)]
        self._lineup(0, self._deal(0))

    def play(self, number: int) -> GameResult:
        plan, match = self.plan, self._deal(number)
        lineup = dict(zip(match.seats, self._lineup(number, match), strict=True))
        contestants = {seat: self._contestant(agent, match.stream("agent", seat)) for seat, agent in lineup.items()}
        random.seed(f"{plan.seed} {number}")  # for an agent that uses the module's
        lines: list[dict[str, Any]] = []
        outcome = Umpire(match, contestants, plan.turns, plan.seconds, lines.append if self._out else None).play()
        if self._out:
            agents = {seat: plan.others if one is None else self.labels[one] for seat, one in lineup.items()}
            start = {"type": "start", "game": self._game.name, "seed": plan.seed_of(number), "options": plan.options}
            write_game(self._out, number, [start | {"agents": agents}, *lines, {"type": "end", "outcome": outcome}])
        seats = [_result(one, seat, contestants[seat], outcome) for seat, one in lineup.items() if one is not None]
        return GameResult(number, seats)

    def _deal(self, number: int) -> LocalMatch:
        return LocalMatch(self._game, self._options, self.plan.seed_of(number), seats=self._names)

    def _lineup(self, number: int, match: LocalMatch) -> list[int | None]:
        """Only an outcome tells the roles, so bots play a copy to its end."""
        role = self.plan.role
        roles = (match.copy().play_out().roles or {}) if role else {}
        if role and role not in roles.values():
            dealt = ", ".join(sorted(set(roles.values())))
            raise ParlourError(
                f"no seat has the role {role!r}: {f'there are {dealt}' if dealt else 'this game has none'}"
            )
        return self.plan.lineup(number, [roles.get(seat, "") for seat in match.seats])

    def _contestant(self, agent: int | None, luck: random.Random) -> Contestant:
        name = self.plan.others if agent is None else self.plan.agents[agent]
        make = self._loaded[name].make
        return Contestant(make, luck, make(luck) if name in BUILT_IN else None)


def _version_of(game: TableGame[Any]) -> str:
    """Of a kit game's file, which its author may have edited since a series was stopped."""
    return digest(Path(inspect.getfile(type(game.game))).read_bytes()) if isinstance(game, KitTableGame) else ""


def _result(agent: int, seat: Seat, contestant: Contestant, outcome: Outcome) -> SeatResult:
    return SeatResult(
        agent,
        seat in outcome.winners,
        (outcome.sides or {}).get(seat),
        (outcome.roles or {}).get(seat),
        contestant.moves,
        {str(kind): count for kind, count in contestant.faults.items()},
        {str(kind): cause for kind, cause in contestant.first_faults.items()},
        contestant.agent.input_tokens if contestant.agent else 0,
        contestant.agent.output_tokens if contestant.agent else 0,
    )
