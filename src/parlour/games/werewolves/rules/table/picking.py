"""Notes one seat's choice, and shows it to those who are awake with it."""

from msgspec.structs import replace

from parlour.core import EVERYONE, Audience, Event
from parlour.core.table_game import only
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.asking import respondents
from parlour.games.werewolves.rules.table.notices import Asked, Pointed
from parlour.games.werewolves.rules.table.state import Choice, Pick
from parlour.games.werewolves.rules.table.step_builder import StepBuilder


def note(builder: StepBuilder, seat: Seat, choice: Choice) -> bool:
    """Whether it is a new answer. A peek, a sign or an infection is not: nothing that others see may follow from it."""
    village = builder.village
    if choice.action == "suspect":
        return False
    if choice.action == "peek":
        builder.change_open_step(girl_peeked=True)
        builder.tell([narrator.glimpse(village, seat, builder.chance.stream("glimpse", village.turn))])
        return False
    if choice.judge_requests_vote:
        builder.change_open_step(judge_signed=True)
        _confirm(builder, seat)
        if choice.targets is None:
            return False
    asked = respondents(village, builder.open_step)
    return seat in asked and _pick(builder, Pick(seat, replace(choice, judge_requests_vote=False, source=None)), asked)


def unanswered(builder: StepBuilder) -> set[Seat]:
    return set(respondents(builder.village, builder.open_step)) - {pick.seat for pick in builder.open_step.picks}


def _pick(builder: StepBuilder, pick: Pick, asked: tuple[Seat, ...]) -> bool:
    picks, source = {one.seat: one for one in builder.open_step.picks}, builder.village.due.source
    earlier = picks.get(pick.seat)
    if pick == earlier:
        return False
    picks[pick.seat] = pick
    builder.change_open_step(picks=tuple([picks[seat] for seat in sorted(picks)]))
    if earlier and earlier.target == pick.target:  # the vile father thinks again, which is his own affair
        _confirm(builder, pick.seat)
        return False
    if len(asked) > 1 or source in ("all", "werewolves", "lovers", "charmed"):  # a group, even of one
        audience: Audience = EVERYONE if source == "all" else (*only(asked), MASTER)
        builder.tell([Event(audience, Pointed(pick.seat, pick.target))])
    return True


def _confirm(builder: StepBuilder, seat: Seat) -> None:
    builder.tell([Event((*only([seat]), MASTER), Asked())])
