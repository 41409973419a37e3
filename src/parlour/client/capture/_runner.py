"""Plays a team's matches with a bot."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from typing import Self

from parlour.client.capture._bot import Bot, FaultLog, Seat
from parlour.client.capture._clients import TeamClient
from parlour.client.capture._following import follow
from parlour.client.capture._ground import Ground
from parlour.client.capture._loading import load_bot
from parlour.client.capture._processes import Processes
from parlour.client.capture._shapes import MatchReport


class Runner:
    """Runs a bot, given as a class or as its file, for each of a team's players: as tasks, or in processes.

    Enter it with `async with` before you open or join a ground, so that the players are there for the first round.
    The bot's faults are logged as warnings of `parlour.client`, each once.
    """

    def __init__(self, team: TeamClient, bot: type[Bot] | Path, *, processes: bool = False) -> None:
        self._team, self._faults = team, FaultLog()
        self._bot = load_bot(bot) if isinstance(bot, Path) else bot
        self._processes = Processes(team._connection, bot, self._faults) if processes else None

    async def __aenter__(self) -> Self:
        try:
            if self._processes:
                await self._processes.start(len((await self._team.team()).members))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *error: object) -> None:
        if self._processes:
            self._processes.stop()

    async def play(self, ground: Ground) -> MatchReport:
        """Plays to the end, waiting for the start if need be. A training's round ends when all have acted."""
        if self._processes:
            await self._processes.play(ground)
        else:
            count = len((await ground.field()).players)
            seats = [Seat(self._bot, number, Random(), self._faults.note) for number in range(count)]
            await follow(ground, seats, ground.turn)
        return await ground.report()

    async def play_tournament(self) -> AsyncIterator[MatchReport]:
        """Waits until the team is in a tournament, and plays its matches as they come, until it has none left."""
        while not (upcoming := await self._team.next_match(wait=True)).tournament:  # noqa: ASYNC110 (0.1.0 does not wait)
            await asyncio.sleep(0.5)
        while upcoming.tournament:
            if upcoming.competition:
                size = (await self._team.tournament(upcoming.tournament)).team_size
                await self._team.ensure_players(size)
                if self._processes:
                    await self._processes.start(size)
                yield await self.play(await self._team.join(upcoming.competition))
            upcoming = await self._team.next_match()


async def play_player(ground: Ground, player_id: str, bot: Bot) -> None:
    """Plays one player of a competition to its end, for a team that starts its own processes or spans machines."""
    ids = [player.id for player in (await ground.field()).players]
    if player_id in ids:
        bot.random = Random()
        seat = Seat(bot, ids.index(player_id), bot.random, FaultLog().note)
        await follow(ground, [seat], lambda: asyncio.sleep(0))
    elif ids:
        raise ValueError(f"your team has no player {player_id} on this ground")
