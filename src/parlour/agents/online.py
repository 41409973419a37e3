"""An agent at a live table. It is a client like any phone, so the server runs none of its code and holds no key."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from random import Random
from typing import Final

from parlour.agents.agent import DEBATE, AgentMaker, Message, Observation
from parlour.agents.asking import Contestant, Move
from parlour.client import Refused
from parlour.client import tables as sdk
from parlour.core.prompts import Channel, Choice, Prompt
from parlour.kit.guide import Guide

_SECONDS_BETWEEN_TURNS: Final = 3
"""So that people can answer what it has said."""
_SECONDS_TO_SEND: Final = 0.5
_LEAST_SECONDS: Final = 1
"""The two machines' clocks may disagree."""


class OnlinePlayer:
    def __init__(
        self,
        seat: sdk.SeatClient,
        guide: Guide,
        make: AgentMaker,
        turns: int,
        seconds: float,
        tell: Callable[[str], None],
    ) -> None:
        self._seat, self._guide, self._make = seat, guide, make
        self._turns, self._seconds, self._tell = turns, seconds, tell
        self._game = ""
        self._contestant = Contestant(make, Random())

    async def play(self) -> None:
        """Game after game, until the table closes. Raises `Unauthorized` if the seat is taken away."""
        woken = asyncio.Event()
        following = asyncio.create_task(self._follow(woken))
        following.add_done_callback(lambda _: woken.set())
        status = ""
        try:
            while not following.done():
                woken.clear()
                state = await self._seat.state()
                if state.is_closed:
                    return
                if status != (status := state.status):
                    self._tell(self._news(state))
                if state.prompt:
                    await self._answer(state, state.prompt)
                else:
                    await woken.wait()
            following.result()
        finally:
            following.cancel()

    async def _follow(self, woken: asyncio.Event) -> None:
        async with aclosing(self._seat.events()) as events:
            async for event in events:
                if event.type in ("table", "game"):
                    woken.set()

    async def _answer(self, state: sdk.SeatState, prompt: sdk.Prompt) -> None:
        if self._game != (game := prompt.id.partition(".")[0]):
            self._game, self._contestant = game, Contestant(self._make, Random())
        move = await self._think(state, prompt)
        for _ in range(self._turns - 1 if prompt.kind == DEBATE else 0):
            await asyncio.sleep(_SECONDS_BETWEEN_TURNS)
            state = await self._seat.state()
            if state.prompt != prompt:
                return
            move = await self._think(state, prompt)
        try:
            await self._seat.play(prompt, move.picks)
        except Refused as refusal:
            if refusal.code not in ("old-prompt", "game-over") and (await self._seat.state()).prompt == prompt:
                raise

    async def _think(self, state: sdk.SeatState, asked: sdk.Prompt) -> Move:
        names = {player.id: player.name for player in state.players}
        talk = await self._seat.talk() if state.channels else []
        observation = Observation(
            self._guide,
            names[state.me],
            list(names.values()),
            self._guide.read(state.view),
            Prompt(asked.kind, [Choice(one.name, one.options, one.min, one.max) for one in asked.choices]),
            [Message(one.channel, names[one.player], one.text) for one in talk if one.player in names],
            [Channel(one.name, one.can_say) for one in state.channels],
        )
        move = await asyncio.to_thread(self._contestant.ask, observation, self._time_for(state))
        if move.fault:
            self._tell(f"It lost a move: {move.fault.cause}")
        if move.say:
            with suppress(Refused):  # the channel has closed meanwhile
                await self._seat.say(move.say, channel=move.channel)
        return move

    def _time_for(self, state: sdk.SeatState) -> float:
        if state.ends_at is None or state.paused_at:
            return self._seconds
        left = (state.ends_at - datetime.now(UTC)).total_seconds() - _SECONDS_TO_SEND
        return min(self._seconds, max(left, _LEAST_SECONDS))

    def _news(self, state: sdk.SeatState) -> str:
        if state.status == "open" or any(one.id == state.me for one in state.latecomers):
            return "Waiting for the host to start a game."
        if state.outcome is None:
            return "The game has started."
        agent, verdict = self._contestant.agent, "It won." if state.me in state.outcome.winners else "It did not win."
        if agent and agent.input_tokens:
            return f"{verdict} It read {agent.input_tokens:,} tokens and wrote {agent.output_tokens:,}."
        return verdict
