"""When bots answer: in their own seats, and for a person who lets a play that can't be skipped run out."""

from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots import careless
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.table.asking import ask_of, own_part, peeker, respondents
from parlour.games.werewolves.rules.table.mind import mind_of
from parlour.games.werewolves.rules.table.picking import note, unanswered
from parlour.games.werewolves.rules.table.script import bot_pause
from parlour.games.werewolves.rules.table.state import Choice
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from parlour.games.werewolves.rules.table.views import SeatView, public_view, seat_view


def summon_bots(builder: StepBuilder) -> None:
    """Set the time at which the bots that are asked will answer."""
    table = builder.table
    if not table.seating.bots and table.open_step.bots_at is None:
        return
    is_asked = _bots_asked(builder) or _peeking_bot(builder) is not None
    builder.change_open_step(bots_at=(table.paused_at or builder.now) + bot_pause(table.pace) if is_asked else None)


def let_bots_answer(builder: StepBuilder) -> None:
    """Those of the pack choose again, so that they can follow a person who has pointed since."""
    builder.change_open_step(bots_at=None)
    if (girl := _peeking_bot(builder)) is not None:
        note(builder, girl, Choice("peek"))
    village, waiting = builder.village, unanswered(builder)
    seats = [seat for seat in _bots_asked(builder) if seat in waiting or village.due.source == "werewolves"]
    if seats and (due := prompt(village)):
        public = public_view(builder.state)  # once for all: a bot reads the picks so far in its `Ask`
        for seat in seats:
            ask = own_part(village, builder.open_step, due, seat)
            view = SeatView(public, mind_of(village, builder.table, seat), ask)
            note(builder, seat, bots.choose(view, builder.luck(f"bot {seat}")))


def answer_for_the_absent(builder: StepBuilder) -> None:
    if not builder.open_step.picks:
        seat = respondents(builder.village, builder.open_step)[0]
        if (ask := ask_of(builder.village, builder.open_step, seat)) and not ask.may_skip:
            # A shrewd guard could foil the pack night after night, and a game that nobody plays must still end.
            choose = careless.choose if ask.action == "protect" else bots.choose
            note(builder, seat, choose(seat_view(builder.state, seat), builder.luck(f"bot {seat}")))


def _bots_asked(builder: StepBuilder) -> list[Seat]:
    return [seat for seat in respondents(builder.village, builder.open_step) if seat in builder.table.seating.bots]


def _peeking_bot(builder: StepBuilder) -> Seat | None:
    girl = peeker(builder.village, builder.open_step)
    return girl if girl in builder.table.seating.bots else None
