"""Notes one seat's choice, and shows it to those who are awake with it."""

from msgspec.structs import replace

from parlour.core import EVERYONE, Audience, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Asked, Pointed
from parlour.games.werewolves.rules.model.play import Choice
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.table.asking import SUSPECT_ACTION, asides, respondents
from parlour.games.werewolves.rules.table.state import Pick
from parlour.games.werewolves.rules.table.step_builder import StepBuilder


def note(builder: StepBuilder, seat: Seat, choice: Choice) -> bool:
    """Whether it is a new answer. An aside or an extra is not: nothing that others see may follow from it."""
    village = builder.village
    if choice.action == SUSPECT_ACTION:
        return False
    if aside := asides(village, builder.open_step).get(seat):
        builder.change_open_step(asides=(*builder.open_step.asides, seat))
        builder.tell([aside.tells(village, seat, builder.chance.stream(aside.action, village.turn))])
        return False
    if choice.extras:
        builder.change_open_step(extras=tuple(sorted({*builder.open_step.extras, *choice.extras})))
        _confirm(builder, seat)
        if choice.targets is None:
            return False
    asked = respondents(village, builder.open_step)
    return seat in asked and _pick(builder, Pick(seat, replace(choice, extras=(), source=None)), asked)


def unanswered(builder: StepBuilder) -> set[Seat]:
    return set(respondents(builder.village, builder.open_step)) - {pick.seat for pick in builder.open_step.picks}


def _pick(builder: StepBuilder, pick: Pick, asked: tuple[Seat, ...]) -> bool:
    picks, source = {one.seat: one for one in builder.open_step.picks}, builder.village.due.source
    earlier = picks.get(pick.seat)
    if pick == earlier:
        return False
    picks[pick.seat] = pick
    builder.change_open_step(picks=tuple([picks[seat] for seat in sorted(picks)]))
    if earlier and earlier.target == pick.target:  # he thinks again about an extra, which is his own affair
        _confirm(builder, pick.seat)
        return False
    if len(asked) > 1 or (source not in ROLES and source != "sheriff"):  # a group, even of one
        audience: Audience = EVERYONE if source == "all" else (*only(asked), MASTER)
        builder.tell([Event(audience, Pointed(pick.seat, pick.target))])
    elif builder.village.dying:  # the choice stays open for the whole call
        _confirm(builder, pick.seat)
    return True


def _confirm(builder: StepBuilder, seat: Seat) -> None:
    builder.tell([Event((*only([seat]), MASTER), Asked())])
