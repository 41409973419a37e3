"""Opens each step, takes the seats' choices, and closes it.

With a game master, a step is simply the play that is due, and closes when it is made. Without one, a night's call lasts
its full time whatever happens in it, so that its length shows nothing.
"""

from parlour.core import EVERYONE, Event
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.names import Seat
from parlour.games.werewolves.rules.play import Play
from parlour.games.werewolves.rules.rulebook import make_play
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.asking import ask_of, checked, peeker
from parlour.games.werewolves.rules.table.gathering import gather
from parlour.games.werewolves.rules.table.mind import mind_of
from parlour.games.werewolves.rules.table.minutes import Minutes
from parlour.games.werewolves.rules.table.notices import Asked, Called, Met, Night
from parlour.games.werewolves.rules.table.picking import note, unanswered
from parlour.games.werewolves.rules.table.script import time_for
from parlour.games.werewolves.rules.table.stand_ins import answer_for_the_absent, let_bots_answer, summon_bots
from parlour.games.werewolves.rules.table.state import Choice, Floor, is_public, only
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
        ),
        steps_opened=table.steps_opened + 1 if table.pace else 0,
    )
    if table.pace or is_public(village.due):
        minutes.tell([Event(EVERYONE, Called(due.source, due.action) if due else Called())])
    if minutes.floor.is_awaited and not is_public(village.due):
        _wake(minutes)
    summon_bots(minutes)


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
        floor = minutes.floor
        minutes.change_table(floor=Floor(before.due, ends_at=floor.ends_at, extended_ms=floor.extended_ms))
    else:
        open_next(minutes)


def take_choice(minutes: Minutes, seat: Seat, choice: Choice) -> None:
    choice = checked(minutes.village, ask_of(minutes.village, minutes.floor, seat), seat, choice)
    if note(minutes, seat, choice):
        if unanswered(minutes) <= set(minutes.table.seating.bots):
            let_bots_answer(minutes)
        _decide_if_all_answered(minutes)


def keep_time(minutes: Minutes) -> None:
    floor = minutes.floor
    if floor.bots_at is not None and (floor.ends_at is None or floor.bots_at < floor.ends_at):
        let_bots_answer(minutes)
        _decide_if_all_answered(minutes)
    else:
        close_step(minutes)


def close_step(minutes: Minutes) -> None:
    """Time is up. Whoever is absent skips his play or, where it can't be skipped, does as a bot would."""
    due = minutes.floor.due
    if minutes.floor.is_awaited:
        let_bots_answer(minutes)
        answer_for_the_absent(minutes)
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


def _decide_if_all_answered(minutes: Minutes) -> None:
    source = minutes.village.due.source
    # On the server's clock a group keeps its whole call, to see each other's choice and change its own.
    confers = minutes.table.pace and (source == "werewolves" or power_due(minutes.village).action == "meet-each-other")
    if not confers and not unanswered(minutes):
        _decide(minutes)


def _decide(minutes: Minutes) -> None:
    take_play(minutes, gather(minutes.village.due, minutes.floor, minutes.luck("gathering")))
