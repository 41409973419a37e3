"""Opens each step, takes the seats' choices, and closes it.

With a game master, a step is simply the play that is due, and closes when it is made. Without one, a night's call lasts
its full time whatever happens in it, so that its length shows nothing.
"""

from msgspec.structs import replace

from parlour.core import EVERYONE, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Answered, Asked, Called, Met, Night
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.village import Due
from parlour.games.werewolves.rules.order import BEFORE_DEATHS_COUNT
from parlour.games.werewolves.rules.rulebook import let_leave, make_play
from parlour.games.werewolves.rules.table import interludes, kept_ballots, narrator
from parlour.games.werewolves.rules.table.asking import asides, ask_of, checked
from parlour.games.werewolves.rules.table.bot_seats import answer_for_the_absent, let_bots_answer, summon_bots
from parlour.games.werewolves.rules.table.bot_talk import let_the_next_speak, speakers
from parlour.games.werewolves.rules.table.gathering import gather
from parlour.games.werewolves.rules.table.mind import mind_of
from parlour.games.werewolves.rules.table.picking import note, unanswered, waits_in_any_case
from parlour.games.werewolves.rules.table.script import cards_in_doubt, time_for
from parlour.games.werewolves.rules.table.state import OpenStep, is_public
from parlour.games.werewolves.rules.table.step_builder import StepBuilder


def begin(builder: StepBuilder, *, is_at_a_table: bool) -> None:
    """Only at a table does everyone have a phone from the start."""
    is_led_with_phones = is_at_a_table and builder.village.options.phones.does_wait_for_game_master
    if builder.table.pace or is_led_with_phones:  # or a pause after a death would show who lives
        hides = any(card.role == BEFORE_DEATHS_COUNT.due.source for card in cards_in_doubt(builder.village))
        builder.state = replace(builder.state, village=replace(builder.village, hides_interrupter=hides))
    builder.tell([Event(EVERYONE, Night(1))])
    builder.write_script()
    waits = is_at_a_table and builder.village.options.phones.does_wait_until_ready
    if not (waits and _open_interlude(builder, interludes.READY)):
        open_next(builder)


def open_next(builder: StepBuilder) -> None:
    if (play := builder.table.last_play) and not builder.table.script:
        builder.change_table(last_play=None)
        builder.enter(*make_play(builder.village, play))
    village, table = builder.village, builder.table
    if builder.state.status != "playing":
        builder.change_table(open_step=OpenStep(), paused_at=None)
        return
    if (
        table.open_step.due != interludes.DEBATE
        and interludes.is_time_to_debate(village, table)
        and _open_interlude(builder, interludes.DEBATE)
    ):
        return
    due: Due | None = village.due
    if table.pace and not is_public(village.due) and (not village.dying or table.last_play):
        due = table.script[0]
        builder.change_table(script=table.script[1:])
    clock = table.paused_at or builder.now
    builder.change_table(
        open_step=OpenStep(
            due,
            is_awaited=due == village.due and table.last_play is None,
            ends_at=clock + time_for(due, village, table.pace) if table.pace else None,
        ),
        steps_opened=table.steps_opened + 1 if table.pace else 0,
    )
    kept_ballots.take_up(builder)
    if table.pace or is_public(village.due) or interludes.is_interlude(table.open_step.due):
        is_heard = due and (table.pace or is_public(due))
        builder.tell([Event(EVERYONE, Called(due.source, due.action) if due and is_heard else Called())])
    if builder.open_step.is_awaited and not is_public(village.due):
        _wake(builder)
    summon_bots(builder)


def take_play(builder: StepBuilder, play: Play) -> None:
    """A whole play, from the game master or gathered from the seats."""
    before, bystanders = builder.village, asides(builder.village, builder.open_step)
    if play.by_lot or power_due(before).takes == "side":
        play = replace(play, lot=builder.luck("lot").getrandbits(32))
    if play.targets and [play.targets] == [pick.choice.targets for pick in builder.open_step.picks]:
        play = replace(play, is_from_phones=True)  # the game master confirms what a player chose
    if play.ballots and before.options.phones.are_ballots_secret:  # or the order of a tie would show the first ballot
        play = replace(play, ballots=tuple(sorted(play.ballots, key=lambda ballot: ballot.choice)))
    after, record = make_play(before, play)
    last_words = interludes.last_words_after(before, builder.table, record)
    if last_words and _open_interlude(builder, last_words, verdict=play):
        return
    is_call = not is_public(before.due)
    if is_call:
        builder.tell(narrator.answers(before, play, record))
        builder.tell([Event(only(bystanders), Asked())])
    is_timed_call = is_call and builder.table.pace is not None
    if is_timed_call and not before.dying and narrator.brings_dawn(before, after):
        builder.change_table(last_play=play)
    else:
        builder.enter(after, record)
    if is_timed_call and not builder.village.victory:
        open_step = builder.open_step
        builder.change_table(
            open_step=OpenStep(before.due, ends_at=open_step.ends_at, extended_ms=open_step.extended_ms)
        )
    else:
        open_next(builder)


def take_choice(builder: StepBuilder, seat: Seat, choice: Choice) -> None:
    choice = checked(builder.village, ask_of(builder.state, seat), seat, choice)
    if choice.action in interludes.ACTIONS:
        builder.change_open_step(done=tuple(sorted((*builder.open_step.done, seat))))
        builder.tell([Event(EVERYONE, Answered(seat))])
        move_on_if_all_answered(builder)
    elif note(builder, seat, choice):
        if unanswered(builder) <= set(builder.table.seating.bots):
            let_bots_answer(builder)
        move_on_if_all_answered(builder)


def keep_time(builder: StepBuilder) -> None:
    open_step = builder.open_step
    if open_step.bots_at is None or (open_step.ends_at is not None and open_step.ends_at <= open_step.bots_at):
        close_step(builder)
    elif open_step.due == interludes.DEBATE and speakers(builder):
        let_the_next_speak(builder)
        summon_bots(builder)
    else:
        let_bots_answer(builder)
        move_on_if_all_answered(builder)


def close_step(builder: StepBuilder) -> None:
    """Time is up. Whoever is absent skips his play or, where it can't be skipped, does as a bot would."""
    due = builder.open_step.due
    if interludes.is_interlude(due):
        _close_interlude(builder)
        return
    if builder.open_step.is_awaited:
        let_bots_answer(builder)
        answer_for_the_absent(builder)
        _decide(builder)
    if due is None or not is_public(due):  # a play in the open has opened the next step itself
        open_next(builder)


def move_on_if_all_answered(builder: StepBuilder) -> None:
    step, table = builder.open_step, builder.table
    if interludes.is_interlude(step.due):
        if table.paused_at is None and not interludes.still_awaited(builder.village, table, step):
            _close_interlude(builder)
    elif step.is_awaited and not waits_in_any_case(builder) and not unanswered(builder):
        _decide(builder)


def take_out(builder: StepBuilder, move: Leave) -> None:
    kept_ballots.set_aside(builder)
    builder.enter(*let_leave(builder.village, move.seat, is_killed=move.is_killed))
    open_next(builder)


def _open_interlude(builder: StepBuilder, due: Due, verdict: Play | None = None) -> bool:
    """False if it would wait for nobody."""
    village, table = builder.village, builder.table
    clock = table.paused_at or builder.now
    step = OpenStep(due, verdict=verdict, ends_at=clock + time_for(due, village, table.pace) if table.pace else None)
    if not interludes.still_awaited(village, table, step):
        return False
    builder.change_table(open_step=step, steps_opened=table.steps_opened + 1 if table.pace else 0)
    builder.tell([Event(EVERYONE, Called(due.source, due.action))])
    summon_bots(builder)
    return True


def _close_interlude(builder: StepBuilder) -> None:
    if verdict := builder.open_step.verdict:
        builder.enter(*make_play(builder.village, verdict))
    open_next(builder)


def _wake(builder: StepBuilder) -> None:
    village = builder.village
    source, actors = village.due.source, village.actors()
    builder.tell(power_due(village).on_waking(village))
    if source == "werewolves" and any(village.players[seat].original_side != "werewolves" for seat in actors):
        strangers = [seat for seat in actors if not set(actors) <= set(mind_of(village, builder.table, seat).pack)]
        builder.tell([Event(only(strangers), Met(village.turn, source, actors))])
    builder.tell([Event(only((*actors, *asides(village, builder.open_step))), Asked())])


def _decide(builder: StepBuilder) -> None:
    take_play(builder, gather(builder.village.due, builder.open_step, builder.luck("gathering")))
