"""From one play to the next: the night's calls, dawn and dusk."""

from collections.abc import Callable, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from parlour.games.werewolves.rules import house_cards, order
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.voting.ballots import has_voters

_NIGHT = [
    (one, all(later.source != one.source for later in order.NIGHT[at + 1 :])) for at, one in enumerate(order.NIGHT)
]


def move_on(draft: Draft) -> None:
    """Bring `waiting` up to date, through any dawn or dusk that is due."""
    _list_waiting(draft)
    if draft.village.phase == "night" and not draft.village.waiting:
        _dawn(draft)
    # A night without a play has no wolf left in it, so the game is over and no second dawn is needed.
    if draft.village.phase == "day" and not draft.village.waiting:
        _dusk(draft)


def calls_tonight(village: Village) -> tuple[Due, ...]:
    """The calls still to come. A death, a theft or an infection can change them, so they are worked out afresh."""
    wielded = {player.role for player in village.living if not player.has("powerless")}
    skips_idle_calls = village.options.roles.do_skip_call_if_no_target
    calls: list[Due] = []
    for power, is_last_of_its_source in _NIGHT:
        is_due = (power.called_with is None or power.called_with in wielded) and power.due not in village.called
        if is_due and power.wakes(village) and (not skips_idle_calls or power.has_a_target(village)):
            calls.append(power.due)
        if village.house_cards and is_last_of_its_source:
            calls += house_cards.calls_after(village, power.source)
    # A group may all have left the table between the play that made it and its meeting.
    return tuple(dropwhile(lambda due: not village.members_for(due), calls))


def _dawn(draft: Draft) -> None:
    draft.change(phase="day", called=())
    _strike(draft, order.BLOWS_AT_DAWN)
    for power in order.DAY:
        if power.wakes(draft.village):
            draft.owe_last(power.due)
    _age_attributes(draft)
    for sign in order.SIGNS_AT_DAWN:
        sign(draft)
    _list_waiting(draft)


def _dusk(draft: Draft) -> None:
    _strike(draft, order.BLOWS_AT_DUSK)
    for change in order.AT_DUSK:
        change(draft)
    _age_attributes(draft)
    draft.change(phase="night", turn=draft.village.turn + 1)
    _list_waiting(draft)


def _list_waiting(draft: Draft) -> None:
    if draft.village.dying:
        _interrupt_deaths(draft)
    if any(due.tied for due in draft.village.owed):
        draft.change(owed=tuple(kept for due in draft.village.owed if (kept := _still_owed(draft.village, due))))
    if draft.village.phase == "night":
        draft.change(calls=calls_tonight(draft.village))
    village = draft.village
    if any(map(_takes_ballots, village.waiting)) and not has_voters(village):
        draft.change(
            owed=tuple(due for due in village.owed if not _takes_ballots(due)),
            calls=tuple(due for due in village.calls if not _takes_ballots(due)),
        )


def _interrupt_deaths(draft: Draft) -> None:
    """The play that interrupts them comes first, for as long as someone could make it."""
    interruption = order.BEFORE_DEATHS_COUNT
    draft.change(owed=tuple(due for due in draft.village.owed if due != interruption.due))
    while draft.village.dying and not draft.is_interrupted:
        draft.let_deaths_count()
    if draft.village.dying:
        player = interruption.player(draft.village)
        draft.change(owed=(interruption.due, *draft.village.owed), interrupter=player.seat if player else None)


def _still_owed(village: Village, due: Due) -> Due | None:
    """A tie needs two living players, and to be settled by a sheriff it needs one, or one who is yet to be named."""
    if not due.tied:
        return due
    tied = tuple(filter(village.is_alive, due.tied))
    is_dying = any(village.players[seat].has("sheriff") for seat in village.dying)
    has_sheriff = village.members("sheriff") or is_dying or any(owed.action == "delegate" for owed in village.owed)
    if len(tied) < 2:
        return None
    return replace(due, tied=tied) if has_sheriff or due.action == "vote" else Due("all", "vote", tied=tied)


def _takes_ballots(due: Due) -> bool:
    return due.source == "all" and order.POWERS[due.source, due.action].takes == "votes"


def _strike(draft: Draft, sources: Sequence[Callable[[Player], list[Blow]]]) -> None:
    draft.is_twilight = True
    for player in draft.village.living:
        for blow in [blow for blows_on in sources for blow in blows_on(player)] if player.attributes else ():
            # He may have died since the list was made: of grief, or of the blow before.
            if draft.village.is_alive(player.seat):
                draft.strike(player.seat, blow)


def _age_attributes(draft: Draft) -> None:
    turn = draft.village.turn
    for player in draft.village.living:
        if player.attributes:
            aged = (_aged(attribute, turn) for attribute in player.attributes)
            draft.change_player(player.seat, attributes=tuple(filter(None, aged)))


def _aged(attribute: Attribute, turn: int) -> Attribute | None:
    if attribute.phases_left is None or not attribute.is_active(turn):
        return attribute
    return replace(attribute, phases_left=attribute.phases_left - 1) if attribute.phases_left > 1 else None
