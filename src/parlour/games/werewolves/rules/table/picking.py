"""Notes one seat's choice, and shows it to those who are awake with it."""

from msgspec.structs import replace

from parlour.core import EVERYONE, Audience, Event
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.names import Seat
from parlour.games.werewolves.rules.table import narrator
from parlour.games.werewolves.rules.table.asking import respondents
from parlour.games.werewolves.rules.table.minutes import Minutes
from parlour.games.werewolves.rules.table.notices import Asked, Pointed
from parlour.games.werewolves.rules.table.state import Choice, Pick, only


def note(minutes: Minutes, seat: Seat, choice: Choice) -> bool:
    """Whether it is a new answer. A peek, a sign or an infection is not: nothing that others see may follow from it."""
    village = minutes.village
    if choice.action == "suspect":
        return False
    if choice.action == "peek":
        minutes.change_floor(girl_peeked=True)
        minutes.tell([narrator.glimpse(village, seat, minutes.chance.stream("glimpse", village.turn))])
        return False
    if choice.judge_requests_vote:
        minutes.change_floor(judge_signed=True)
        _confirm(minutes, seat)
        if choice.targets is None:
            return False
    asked = respondents(village, minutes.floor)
    return seat in asked and _pick(minutes, Pick(seat, replace(choice, judge_requests_vote=False, source=None)), asked)


def unanswered(minutes: Minutes) -> set[Seat]:
    return set(respondents(minutes.village, minutes.floor)) - {pick.seat for pick in minutes.floor.picks}


def _pick(minutes: Minutes, pick: Pick, asked: tuple[Seat, ...]) -> bool:
    picks, source = {one.seat: one for one in minutes.floor.picks}, minutes.village.due.source
    earlier = picks.get(pick.seat)
    if pick == earlier:
        return False
    picks[pick.seat] = pick
    minutes.change_floor(picks=tuple([picks[seat] for seat in sorted(picks)]))
    if earlier and earlier.target == pick.target:  # the vile father thinks again, which is his own affair
        _confirm(minutes, pick.seat)
        return False
    if len(asked) > 1 or source in ("all", "werewolves", "lovers", "charmed"):  # a group, even of one
        audience: Audience = EVERYONE if source == "all" else (*only(asked), MASTER)
        minutes.tell([Event(audience, Pointed(pick.seat, pick.target))])
    return True


def _confirm(minutes: Minutes, seat: Seat) -> None:
    minutes.tell([Event((*only([seat]), MASTER), Asked())])
