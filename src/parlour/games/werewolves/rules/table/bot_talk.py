"""When bots speak: each once a day, before the vote, one after another if there is a debate."""

from parlour.core import EVERYONE, Event
from parlour.games.werewolves.rules.bots.remarks import remark
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from parlour.games.werewolves.rules.table.views import seat_view


def speakers(builder: StepBuilder) -> tuple[Seat, ...]:
    """Those that have yet to speak. Their order is drawn by lot, so it shows nothing."""
    village, table, due = builder.village, builder.table, builder.open_step.due
    if not (village.options.talk.is_enabled and village.phase == "day" and due and due.action in ("debate", "vote")):
        return ()
    bots = [seat for seat in table.seating.bots if village.is_alive(seat)]
    if table.speakers is None:
        return tuple(builder.luck("speakers").sample(bots, len(bots)))
    return tuple(seat for seat in table.speakers if seat in bots)


def let_the_next_speak(builder: StepBuilder) -> None:
    """One that has been called a wolf after its turn gets another, to answer."""
    seat, *others = speakers(builder)
    if said := remark(seat_view(builder.state, seat), builder.luck(f"remark {seat}")):
        is_new = said not in builder.table.remarks
        if is_new:
            builder.change_table(remarks=(*builder.table.remarks, said))
        builder.tell([Event(EVERYONE, said)])
        if is_new and said.remark == "unmasks" and said.target not in others:
            others.insert(0, said.target)
    builder.change_table(speakers=tuple(others))


def let_the_rest_speak(builder: StepBuilder) -> None:
    while speakers(builder):
        let_the_next_speak(builder)
