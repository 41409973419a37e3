"""Matches between bots with no server: the same rules, and the same view of the field that the API gives."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeAlias, cast

from parlour.client import capture as sdk
from parlour.client.capture._bot import UNTIMED_ROUND_SECONDS, FaultLog, Seat
from parlour.core import Refusal
from parlour.core.local import BaseLocalMatch
from parlour.games.capture.rules import COMPETITION, Act, Action, HouseBot, Settings, Sighting, Status, TeamId, observe
from parlour.games.capture.rules.ground import Ground, Team
from parlour.games.capture.rules.moves import Fixture

Contender: TypeAlias = HouseBot | type[sdk.Bot]

TEAM_IDS = ("a", "b")


def games(
    contenders: tuple[Contender, Contender], seed: int, *, size: int, rounds: int
) -> Iterator[BaseLocalMatch[Ground]]:
    """Game after game, played out. The contenders have the ids `TEAM_IDS`, and take turns to be the host."""
    faults, settings = FaultLog(), Settings(rounds, sealed=True)
    with asyncio.Runner() as runner:
        for game in count():
            entrants = list(zip(TEAM_IDS, contenders, strict=True))[:: -1 if game % 2 else 1]
            match = _Match(dict(entrants), size, settings, f"{seed} {game}", faults)
            runner.run(match.play())
            yield match.match


def scores(match: BaseLocalMatch[Ground]) -> tuple[int, int]:
    """In the order of the contenders."""
    by_id = {team.id: team.score for team in match.state.teams}
    return by_id[TEAM_IDS[0]], by_id[TEAM_IDS[1]]


class _Match:
    def __init__(
        self, entrants: dict[TeamId, Contender], size: int, settings: Settings, seed: str, faults: FaultLog
    ) -> None:
        teams = tuple(
            Team(team, team, house=bot)
            if isinstance(bot, str)
            else Team(team, team, roster=tuple(f"{team}{number}" for number in range(size)))
            for team, bot in entrants.items()
        )
        self.match = BaseLocalMatch(COMPETITION, Fixture("simulation", teams, settings, size, 0), seed)
        chance = self.match.chance
        self.seats = {
            team: [Seat(bot, number, chance.stream("bot", team, number), faults.note) for number in range(size)]
            for team, bot in entrants.items()
            if not isinstance(bot, str)
        }

    async def play(self) -> None:
        while self.match.state.status is not Status.OVER:
            if fields := {team: self._field(team) for team in self.seats}:
                turns = (self._turn(team, seat, field) for team, field in fields.items() for seat in self.seats[team])
                with suppress(TimeoutError):
                    await asyncio.wait_for(asyncio.gather(*turns), UNTIMED_ROUND_SECONDS)
            self.match.wait()

    async def _turn(self, team: TeamId, seat: Seat, field: sdk.Field) -> None:
        if move := await seat.decide(field, partial(self._observe, team, seat, field)):
            self._enter(team, seat, field, move)

    async def _observe(self, team: TeamId, seat: Seat, field: sdk.Field) -> tuple[sdk.Player, ...]:
        if not self._enter(team, seat, field, sdk.Move("OBSERVE")):
            return ()
        return tuple(map(_player, observe(self.match.state, self.match.state.side_of(team)) or ()))

    def _enter(self, team: TeamId, seat: Seat, field: sdk.Field, move: sdk.Move) -> bool:
        if move.action not in Action.__members__:
            seat.lose(field, f"there is no action called {move.action!r}")
            return False
        act = Act(field.players[seat.number].id, Action(move.action), move.target, field.round)
        try:
            self.match.apply(team, act)
        except Refusal as refusal:
            seat.lose(field, refusal.cause)
            return False
        return True

    def _field(self, team: TeamId) -> sdk.Field:
        view = COMPETITION.view(self.match.state, team)
        board, side = view.scoreboard, cast(int, view.side)
        return sdk.Field(
            round=board.round,
            max_round=board.settings.rounds,
            game_over=False,
            score=board.teams[side].score,
            opponent_score=board.teams[1 - side].score,
            players=tuple(_player(seen) for seen in view.players if seen.side == side),
            opponents=tuple(_player(seen) for seen in view.players if seen.side != side),
        )


def _player(seen: Sighting) -> sdk.Player:
    return sdk.Player(seen.id, seen.stance.value, seen.has_flag, seen.action.value if seen.action else "UNKNOWN")
