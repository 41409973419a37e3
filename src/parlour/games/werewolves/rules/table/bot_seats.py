"""When bots answer: in their own seats, and for a person who lets a play that can't be skipped run out."""

from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots import careless
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.model.declarations import Aside
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Choice
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.table.asking import asides, ask_of, own_part, respondents
from parlour.games.werewolves.rules.table.bot_talk import let_the_rest_speak, speakers
from parlour.games.werewolves.rules.table.mind import mind_of
from parlour.games.werewolves.rules.table.picking import note, unanswered
from parlour.games.werewolves.rules.table.script import bot_pause
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from parlour.games.werewolves.rules.table.views import SeatView, public_view, seat_view


def summon_bots(builder: StepBuilder) -> None:
    """Set the time at which the bots that are asked will answer."""
    table = builder.table
    if not table.seating.bots and table.open_step.bots_at is None:
        return
    is_asked = _bots_asked(builder) or _asides_of_bots(builder) or speakers(builder)
    builder.change_open_step(bots_at=(table.paused_at or builder.now) + bot_pause(table.pace) if is_asked else None)


def let_bots_answer(builder: StepBuilder) -> None:
    """Those of the pack choose again, so that they can follow a person who has pointed since."""
    builder.change_open_step(bots_at=None)
    let_the_rest_speak(builder)
    for seat, aside in _asides_of_bots(builder).items():
        note(builder, seat, Choice(aside.action))
    village, waiting = builder.village, unanswered(builder)
    seats = [seat for seat in _bots_asked(builder) if seat in waiting or village.due.source == "werewolves"]
    if seats and (due := prompt(village, on_phones=True)):
        public = public_view(builder.state)  # once for all: a bot reads the picks so far in its `Ask`
        for seat in seats:
            ask = own_part(village, builder.open_step, due, seat)
            view = SeatView(public, mind_of(village, builder.table, seat), ask)
            note(builder, seat, bots.choose(view, builder.luck(f"bot {seat}")))


def answer_for_the_absent(builder: StepBuilder) -> None:
    if not builder.open_step.picks and (asked := respondents(builder.village, builder.open_step)):
        seat = asked[0]
        if (ask := ask_of(builder.state, seat)) and not ask.may_skip:
            choose = careless.choose if power_due(builder.village).is_left_to_chance else bots.choose
            note(builder, seat, choose(seat_view(builder.state, seat), builder.luck(f"bot {seat}")))


def _bots_asked(builder: StepBuilder) -> list[Seat]:
    return [seat for seat in respondents(builder.village, builder.open_step) if seat in builder.table.seating.bots]


def _asides_of_bots(builder: StepBuilder) -> dict[Seat, Aside]:
    open_asides = asides(builder.village, builder.open_step)
    return {seat: aside for seat, aside in open_asides.items() if seat in builder.table.seating.bots}
