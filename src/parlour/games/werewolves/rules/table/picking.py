"""Notes one seat's choice, and shows it to those who are awake with it."""

from msgspec.structs import replace

from parlour.core import EVERYONE, Audience, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Answered, Asked, Pointed
from parlour.games.werewolves.rules.model.play import Choice
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.table.asking import SUSPECT_ACTION, asides, respondents
from parlour.games.werewolves.rules.table.state import Pick, is_public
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


def waits_in_any_case(builder: StepBuilder) -> bool:
    """Whether the step stays open though everyone has answered."""
    village, table = builder.village, builder.table
    if not table.pace:
        return village.options.phones.does_wait_for_game_master
    # A group keeps its whole call, to see each other's choice and change its own. So does a play that interrupts
    # deaths, since their cards are shown the moment that it is made.
    confers = village.due.source == "werewolves" or village.due.action == "meet-each-other" or bool(village.dying)
    return confers or (table.paused_at is not None and is_public(village.due))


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
    if source == "all" and builder.village.options.phones.are_ballots_secret:
        builder.tell([Event((*only([pick.seat]), MASTER), Pointed(pick.seat, pick.target))])
        builder.tell([] if earlier else [Event(EVERYONE, Answered(pick.seat))])
    elif len(asked) > 1 or (source not in ROLES and source != "sheriff"):  # a group, even of one
        audience: Audience = EVERYONE if source == "all" else (*only(asked), MASTER)
        builder.tell([Event(audience, Pointed(pick.seat, pick.target))])
    elif waits_in_any_case(builder):
        _confirm(builder, pick.seat)
    return True


def _confirm(builder: StepBuilder, seat: Seat) -> None:
    builder.tell([Event((*only([seat]), MASTER), Asked())])
