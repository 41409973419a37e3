"""When bots answer: in their own seats, and for a person who lets a play that can't be skipped run out."""

from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots import careless
from parlour.games.werewolves.rules.names import Seat
from parlour.games.werewolves.rules.table.asking import ask_of, peeker, respondents
from parlour.games.werewolves.rules.table.minutes import Minutes
from parlour.games.werewolves.rules.table.picking import note, unanswered
from parlour.games.werewolves.rules.table.script import bot_pause
from parlour.games.werewolves.rules.table.state import Choice
from parlour.games.werewolves.rules.table.views import seat_view


def summon_bots(minutes: Minutes) -> None:
    """Set the time at which the bots that are asked will answer."""
    table = minutes.table
    if not table.seating.bots and table.floor.bots_at is None:
        return
    is_asked = _bots_asked(minutes) or _peeking_bot(minutes) is not None
    minutes.change_floor(bots_at=(table.paused_at or minutes.now) + bot_pause(table.pace) if is_asked else None)


def let_bots_answer(minutes: Minutes) -> None:
    """Those of the pack choose again, so that they can follow a person who has pointed since."""
    minutes.change_floor(bots_at=None)
    if (girl := _peeking_bot(minutes)) is not None:
        note(minutes, girl, Choice("peek"))
    waiting = unanswered(minutes)
    for seat in _bots_asked(minutes):
        if seat in waiting or minutes.village.due.source == "werewolves":
            note(minutes, seat, bots.choose(seat_view(minutes.state, seat), minutes.luck(f"bot {seat}")))


def answer_for_the_absent(minutes: Minutes) -> None:
    if not minutes.floor.picks:
        seat = respondents(minutes.village, minutes.floor)[0]
        if (ask := ask_of(minutes.village, minutes.floor, seat)) and not ask.may_skip:
            # A shrewd guard could foil the pack night after night, and a game that nobody plays must still end.
            choose = careless.choose if ask.action == "protect" else bots.choose
            note(minutes, seat, choose(seat_view(minutes.state, seat), minutes.luck(f"bot {seat}")))


def _bots_asked(minutes: Minutes) -> list[Seat]:
    return [seat for seat in respondents(minutes.village, minutes.floor) if seat in minutes.table.seating.bots]


def _peeking_bot(minutes: Minutes) -> Seat | None:
    girl = peeker(minutes.village, minutes.floor)
    return girl if girl in minutes.table.seating.bots else None
