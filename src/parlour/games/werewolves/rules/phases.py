"""From one play to the next: the night's calls, dawn and dusk."""

from collections.abc import Callable, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.voting.ballots import has_voters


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
    calls = [
        power.due
        for power in order.NIGHT
        if (power.called_with is None or power.called_with in wielded)
        and power.due not in village.called
        and power.wakes(village)
    ]
    # The lovers or the charmed may all have left the table between the charm and their meeting.
    return tuple(dropwhile(lambda due: not village.members(due.source), calls))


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
    _age_attributes(draft)
    draft.change(phase="night", turn=draft.village.turn + 1)
    _list_waiting(draft)


def _list_waiting(draft: Draft) -> None:
    if draft.village.phase == "night":
        draft.change(calls=calls_tonight(draft.village))
    village = draft.village
    if any(map(_takes_ballots, village.waiting)) and not has_voters(village):
        draft.change(
            owed=tuple(due for due in village.owed if not _takes_ballots(due)),
            calls=tuple(due for due in village.calls if not _takes_ballots(due)),
        )


def _takes_ballots(due: Due) -> bool:
    return due.source == "all" and order.POWERS[due.source, due.action].takes == "votes"


def _strike(draft: Draft, blows: Sequence[Callable[[Player], Blow | None]]) -> None:
    draft.is_twilight = True
    for player in draft.village.living:
        for blow_on in blows:
            # He may have died since the list was made: of grief, or of the blow before.
            if (blow := blow_on(player)) and draft.village.is_alive(player.seat):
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
