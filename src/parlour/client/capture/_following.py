"""Follows a ground's rounds for the players of one process."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from parlour.client._errors import OutcomeUnknown, Refused, Unreachable
from parlour.client.capture._bot import UNTIMED_ROUND_SECONDS, Seat
from parlour.client.capture._ground import Ground
from parlour.client.capture._shapes import ActionResult, Field, Move, Player


async def follow(ground: Ground, seats: Sequence[Seat], have_acted: Callable[[], Awaitable[None]]) -> None:
    """Gives each seat a task in each round. In a training, `have_acted` is awaited once they all have."""
    thinking: set[asyncio.Task[Move | None]] = set()
    acting: set[asyncio.Task[None]] = set()

    async def take_turn(seat: Seat, field: Field) -> None:
        async def observe() -> tuple[Player, ...]:
            result = await _enter(ground, seat, field, Move("OBSERVE"))
            return result.target_states if result else ()

        thinking.add(thought := asyncio.create_task(seat.decide(field, observe)))
        if move := await thought:
            await _enter(ground, seat, field, move)

    async def close_round() -> None:
        # A move that is on its way is left to arrive, so that its receipt says how late it was.
        for thought in thinking:
            thought.cancel()
        await asyncio.gather(*thinking, return_exceptions=True)
        thinking.clear()
        acting.difference_update([task for task in acting if task.done()])

    try:
        async for field in ground.rounds():
            if seats[0].number >= len(field.players) > 0:  # a process that this match has no player for
                break
            await close_round()
            turns = [asyncio.create_task(take_turn(seat, field)) for seat in seats if seat.number < len(field.players)]
            acting.update(turns)
            if ground.kind == "training":
                await _all_of(turns, UNTIMED_ROUND_SECONDS)
                await close_round()
                await _all_of(turns)
                await have_acted()
        await close_round()
        await _all_of(list(acting))
    finally:
        for task in acting:
            task.cancel()


async def _all_of(tasks: list[asyncio.Task[None]], seconds: float | None = None) -> None:
    if tasks:
        await asyncio.wait(tasks, timeout=seconds)


async def _enter(ground: Ground, seat: Seat, field: Field, move: Move) -> ActionResult | None:
    try:
        result = await ground.act(field.players[seat.number].id, move, round=field.round)
    except Refused as refusal:
        seat.lose(field, "it came after the round had ended" if refusal.status == 409 else refusal.cause)
    except (Unreachable, OutcomeUnknown):
        seat.lose(field, "the server did not answer")
    else:
        if result.reason:
            seat.lose(field, result.reason)
        return result
    return None
