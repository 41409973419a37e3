"""What the host, or the game master, can do to the table itself."""

from typing import Final

from msgspec.structs import replace

from parlour.core import EVERYONE, Event, Instant, Refusal, phrase
from parlour.core.table_game import EXTENSION_MS, Clock, HandOver
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.notices import HandedOver, Timed
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.table import moderator
from parlour.games.werewolves.rules.table.bot_seats import summon_bots
from parlour.games.werewolves.rules.table.interludes import is_interlude
from parlour.games.werewolves.rules.table.script import bot_pause, time_for
from parlour.games.werewolves.rules.table.state import Seating
from parlour.games.werewolves.rules.table.step_builder import StepBuilder

MOST_HANDOVERS: Final = 500


def hand_over(builder: StepBuilder, move: HandOver) -> None:
    """The seat's old token ends. Everyone is told, because whoever gets the new one sees the seat's secrets."""
    if len(builder.table.seating.handovers) >= MOST_HANDOVERS:
        cause = phrase("A game's seats can be handed over at most {most} times.", most=MOST_HANDOVERS)
        raise Refusal(Reason.TOO_MANY_HANDOVERS, cause)
    if move.seat not in range(len(builder.village.players)):
        raise Refusal(Reason.NOT_TARGETABLE, "No such player is in this game.")
    seating = builder.table.seating
    bots = {*seating.bots, move.seat} if move.to_bot else set(seating.bots) - {move.seat}
    builder.change_table(seating=Seating(tuple(sorted(bots)), (*seating.handovers, move.seat)))
    builder.tell([Event(EVERYONE, HandedOver(move.seat, move.to_bot))])
    summon_bots(builder)
    if is_interlude(builder.open_step.due):
        moderator.move_on_if_all_answered(builder)


def run_clock(builder: StepBuilder, move: Clock) -> None:
    open_step, paused_at = builder.open_step, builder.table.paused_at
    if open_step.ends_at is None:
        raise Refusal(Reason.NOT_YOURS_TO_MAKE, "A game with a game master has no clock.")
    match move.change:
        case "skip":
            moderator.close_step(builder)
            return
        case "extend":
            builder.change_open_step(
                ends_at=open_step.ends_at + EXTENSION_MS, extended_ms=open_step.extended_ms + EXTENSION_MS
            )
        case "pause" if paused_at is None:
            builder.change_table(paused_at=builder.now)
        case "resume" if paused_at is not None:
            lost = builder.now - paused_at
            builder.change_open_step(
                ends_at=open_step.ends_at + lost, bots_at=open_step.bots_at and open_step.bots_at + lost
            )
            builder.change_table(paused_at=None)
        case _:
            return
    builder.tell([Event(EVERYONE, Timed(move.change))])
    if move.change == "resume":  # the last answer may have come during the pause
        moderator.move_on_if_all_answered(builder)


def next_deadline(state: State) -> Instant | None:
    table = state.table
    if table.paused_at is not None:
        return None
    return min((at for at in (table.open_step.bots_at, table.open_step.ends_at) if at is not None), default=None)


def with_full_time(state: State, now: Instant) -> State:
    if next_deadline(state) is None:
        return state
    table, open_step = state.table, state.table.open_step
    ends_at = None
    if table.pace:
        full = now + time_for(open_step.due, state.village, table.pace)
        # It keeps what is left of the host's extensions. Any more than that comes from a clock that was set back.
        ends_at = min(max(open_step.ends_at or now, full), full + open_step.extended_ms)
    open_step = replace(open_step, ends_at=ends_at, bots_at=open_step.bots_at and now + bot_pause(table.pace))
    return replace(state, table=replace(table, open_step=open_step))
