"""What the host, or the game master, can do to the table itself."""

from typing import Final

from msgspec.structs import replace

from parlour.core import EVERYONE, Event, Instant, Refusal
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.reasons import Reason
from parlour.games.werewolves.rules.table import moderator
from parlour.games.werewolves.rules.table.minutes import Minutes
from parlour.games.werewolves.rules.table.notices import HandedOver, Timed
from parlour.games.werewolves.rules.table.script import bot_pause, time_for
from parlour.games.werewolves.rules.table.stand_ins import summon_bots
from parlour.games.werewolves.rules.table.state import Clock, HandOver, Seating

EXTENSION_MS: Final = 30_000


def hand_over(minutes: Minutes, move: HandOver) -> None:
    """The seat's old token ends. Everyone is told, because whoever gets the new one sees the seat's secrets."""
    if move.seat not in range(len(minutes.village.players)):
        raise Refusal(Reason.NOT_TARGETABLE, "No such player is in this game.")
    seating = minutes.table.seating
    bots = {*seating.bots, move.seat} if move.to_bot else set(seating.bots) - {move.seat}
    minutes.change_table(seating=Seating(tuple(sorted(bots)), (*seating.handovers, move.seat)))
    minutes.tell([Event(EVERYONE, HandedOver(move.seat, move.to_bot))])
    summon_bots(minutes)


def run_clock(minutes: Minutes, move: Clock) -> None:
    floor, paused_at = minutes.floor, minutes.table.paused_at
    if floor.ends_at is None:
        raise Refusal(Reason.NOT_YOURS_TO_MAKE, "A game with a game master has no clock.")
    match move.change:
        case "skip":
            moderator.close_step(minutes)
            return
        case "extend":
            minutes.change_floor(ends_at=floor.ends_at + EXTENSION_MS, extended_ms=floor.extended_ms + EXTENSION_MS)
        case "pause" if paused_at is None:
            minutes.change_table(paused_at=minutes.now)
        case "resume" if paused_at is not None:
            lost = minutes.now - paused_at
            minutes.change_floor(ends_at=floor.ends_at + lost, bots_at=floor.bots_at and floor.bots_at + lost)
            minutes.change_table(paused_at=None)
        case _:
            return
    minutes.tell([Event(EVERYONE, Timed(move.change))])


def next_deadline(state: State) -> Instant | None:
    table = state.table
    if table.paused_at is not None:
        return None
    return min((at for at in (table.floor.bots_at, table.floor.ends_at) if at is not None), default=None)


def with_full_time(state: State, now: Instant) -> State:
    if next_deadline(state) is None:
        return state
    table, floor = state.table, state.table.floor
    ends_at = None
    if table.pace:
        full = now + time_for(floor.due, table.pace)
        # It keeps what is left of the host's extensions. Any more than that comes from a clock that was set back.
        ends_at = min(max(floor.ends_at or now, full), full + floor.extended_ms)
    floor = replace(floor, ends_at=ends_at, bots_at=floor.bots_at and now + bot_pause(table.pace))
    return replace(state, table=replace(table, floor=floor))
