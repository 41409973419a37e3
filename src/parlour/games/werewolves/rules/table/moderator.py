"""Opens each step, takes the seats' choices, and closes it.

With a game master, a step is simply the play that is due, and closes when it is made. Without one, a night's call lasts
its full time whatever happens in it, so that its length shows nothing.
"""

from random import Random

from msgspec.structs import replace

from parlour.core import EVERYONE, Audience, Event
from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.names import Seat
from parlour.games.werewolves.rules.play import Play
from parlour.games.werewolves.rules.rulebook import make_play
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.asking import ask_of, check_choice, peeker, respondents
from parlour.games.werewolves.rules.table.gathering import gather
from parlour.games.werewolves.rules.table.mind import mind_of
from parlour.games.werewolves.rules.table.minutes import Minutes
from parlour.games.werewolves.rules.table.notices import Asked, Called, Met, Night, Pointed
from parlour.games.werewolves.rules.table.script import bot_pause, time_for
from parlour.games.werewolves.rules.table.state import Choice, Floor, Pick, is_public, only
from parlour.games.werewolves.rules.table.views import seat_view
from parlour.games.werewolves.rules.village import Due


def begin(minutes: Minutes) -> None:
    minutes.tell([Event(EVERYONE, Night(1))])
    minutes.write_script()
    open_next(minutes)


def open_next(minutes: Minutes) -> None:
    if (play := minutes.table.last_play) and not minutes.table.script:
        minutes.change_table(last_play=None)
        minutes.enter(*make_play(minutes.village, play))
    village, table = minutes.village, minutes.table
    if minutes.state.status != "playing":
        minutes.change_table(floor=Floor(), paused_at=None)
        return
    due: Due | None = village.due
    if table.pace and not is_public(village.due):
        due = table.script[0]
        minutes.change_table(script=table.script[1:])
    clock = table.paused_at or minutes.now
    minutes.change_table(
        floor=Floor(
            due,
            is_awaited=due == village.due and table.last_play is None,
            ends_at=clock + time_for(due, table.pace) if table.pace else None,
        )
    )
    if table.pace or is_public(village.due):
        minutes.tell([Event(EVERYONE, Called(due.source, due.action) if due else Called())])
    if minutes.floor.is_awaited and not is_public(village.due):
        _wake(minutes)
    summon_bots(minutes)


def summon_bots(minutes: Minutes) -> None:
    """Set the time at which the bots that are asked will answer."""
    table = minutes.table
    if table.seating.bots:
        is_asked = _bots_asked(minutes) or peeker(minutes.village, minutes.floor) in table.seating.bots
        minutes.change_floor(bots_at=(table.paused_at or minutes.now) + bot_pause(table.pace) if is_asked else None)


def take_play(minutes: Minutes, play: Play) -> None:
    """A whole play, from the game master or gathered from the seats."""
    before, girl = minutes.village, peeker(minutes.village, minutes.floor)
    after, record = make_play(before, play)
    is_call = not is_public(before.due)
    if is_call:
        minutes.tell(narrator.answers(before, play, record))
        minutes.tell([Event(only(() if girl is None else [girl]), Asked())])
    is_timed_call = is_call and minutes.table.pace is not None
    if is_timed_call and narrator.brings_dawn(before, after):
        minutes.change_table(last_play=play)
    else:
        minutes.enter(after, record)
    if is_timed_call and not minutes.village.victory:
        minutes.change_table(floor=Floor(before.due, ends_at=minutes.floor.ends_at))
    else:
        open_next(minutes)


def take_choice(minutes: Minutes, seat: Seat, choice: Choice) -> None:
    check_choice(minutes.village, ask_of(minutes.village, minutes.floor, seat), seat, choice)
    if choice.action == "suspect":
        return
    _note(minutes, seat, choice)
    if choice.action == "peek":
        return
    if _unanswered(minutes) <= set(minutes.table.seating.bots):
        _let_bots_answer(minutes)
    _decide_if_all_answered(minutes)


def keep_time(minutes: Minutes) -> None:
    floor = minutes.floor
    if floor.bots_at is not None and (floor.ends_at is None or floor.bots_at < floor.ends_at):
        _let_bots_answer(minutes)
        _decide_if_all_answered(minutes)
    else:
        close_step(minutes)


def close_step(minutes: Minutes) -> None:
    """Time is up. Whoever is absent skips his play or, where it can't be skipped, does as a bot would."""
    due = minutes.floor.due
    if minutes.floor.is_awaited:
        _let_bots_answer(minutes)
        if not minutes.floor.picks:
            stand_in = respondents(minutes.village, minutes.floor)[0]
            if (ask := ask_of(minutes.village, minutes.floor, stand_in)) and not ask.may_skip:
                _note(minutes, stand_in, _as_a_bot(minutes, stand_in))
        _decide(minutes)
    if due is None or not is_public(due):  # a play in the open has opened the next step itself
        open_next(minutes)


def _wake(minutes: Minutes) -> None:
    village = minutes.village
    source, actors, girl = village.due.source, village.actors(), peeker(village, minutes.floor)
    if source in ("lovers", "charmed"):
        minutes.tell([Event(only(actors), Met(village.turn, source, actors))])
    if source == "werewolves" and any(village.players[seat].original_side != "werewolves" for seat in actors):
        strangers = [seat for seat in actors if not set(actors) <= set(mind_of(village, minutes.table, seat).pack)]
        minutes.tell([Event(only(strangers), Met(village.turn, source, actors))])
    minutes.tell([Event(only(actors if girl is None else (*actors, girl)), Asked())])


def _note(minutes: Minutes, seat: Seat, choice: Choice) -> None:
    village, floor = minutes.village, minutes.floor
    if choice.action == "peek":
        minutes.change_floor(girl_peeked=True)
        minutes.tell([narrator.glimpse(village, seat, minutes.chance.stream("glimpse", village.turn))])
        return
    if choice.judge_requests_vote:
        minutes.change_floor(judge_signed=True)
        minutes.tell([Event((*only([seat]), MASTER), Asked())])
    asked = respondents(village, floor)
    if seat not in asked or (choice.judge_requests_vote and choice.targets is None):
        return
    pick = Pick(seat, replace(choice, judge_requests_vote=False, source=None))
    earlier = next((one for one in floor.picks if one.seat == seat), None)
    if pick == earlier:
        return
    minutes.change_floor(picks=tuple(sorted([*(one for one in floor.picks if one is not earlier), pick], key=_by_seat)))
    if earlier and earlier.target == pick.target:  # the vile father thinks again, which is his own affair
        minutes.tell([Event((*only([seat]), MASTER), Asked())])
    elif len(asked) > 1 or village.due.source in ("all", "werewolves"):
        audience: Audience = EVERYONE if village.due.source == "all" else (*only(asked), MASTER)
        minutes.tell([Event(audience, Pointed(seat, pick.target))])


def _let_bots_answer(minutes: Minutes) -> None:
    """Those of the pack choose again, so that they can follow a person who has pointed since."""
    minutes.change_floor(bots_at=None)
    girl = peeker(minutes.village, minutes.floor)
    if girl in minutes.table.seating.bots and girl is not None:
        _note(minutes, girl, Choice("peek"))
    waiting = _unanswered(minutes)
    for seat in _bots_asked(minutes):
        if seat in waiting or minutes.village.due.source == "werewolves":
            _note(minutes, seat, _as_a_bot(minutes, seat))


def _decide_if_all_answered(minutes: Minutes) -> None:
    source = minutes.village.due.source
    # On the server's clock a group keeps its whole call, to see each other's choice and change its own.
    confers = minutes.table.pace and (source == "werewolves" or power_due(minutes.village).action == "meet-each-other")
    if not confers and not _unanswered(minutes):
        _decide(minutes)


def _decide(minutes: Minutes) -> None:
    take_play(minutes, gather(minutes.village.due, minutes.floor, _luck(minutes, "gathering")))


def _as_a_bot(minutes: Minutes, seat: Seat) -> Choice:
    return bots.choose(seat_view(minutes.state, seat), _luck(minutes, f"bot {seat}"))


def _luck(minutes: Minutes, purpose: str) -> Random:
    # Not by the tick, which counts hidden plays.
    village = minutes.village
    due = village.due
    return minutes.chance.stream(purpose, village.turn, village.phase, due.source, due.action, len(village.living))


def _bots_asked(minutes: Minutes) -> list[Seat]:
    return [seat for seat in respondents(minutes.village, minutes.floor) if seat in minutes.table.seating.bots]


def _unanswered(minutes: Minutes) -> set[Seat]:
    return set(respondents(minutes.village, minutes.floor)) - {pick.seat for pick in minutes.floor.picks}


def _by_seat(pick: Pick) -> Seat:
    return pick.seat
