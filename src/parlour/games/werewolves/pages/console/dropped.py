"""The votes that the village expects and will not get. The rules drop them without a record."""

from collections.abc import Sequence
from typing import Literal

from parlour.games.werewolves.pages.console.moments import Moment, latest
from parlour.games.werewolves.rules.model.names import Phase
from parlour.games.werewolves.rules.model.village import Village

Dropped = Literal["election", "vote", "tie"]


def just_dropped(village: Village, moments: Sequence[Moment]) -> list[Dropped]:
    if not moments:
        return []
    dropped: list[Dropped] = ["election"] if _missed_the_election(village, moments) else []
    for dusk in (moment.record for moment in latest(moments) if moment.brings_dusk):
        today = [one.record for one in moments if (one.record.turn, one.record.phase) == (dusk.turn, "day")]
        votes = [record for record in today if record.action in ("vote", "settle-votes")]
        if not votes:
            dropped.append("vote")
        elif votes[-1].vote_result == "need-settlement":
            dropped.append("tie")
    return dropped


def _missed_the_election(village: Village, moments: Sequence[Moment]) -> bool:
    sheriff, since = village.options.roles.sheriff, latest(moments)[0].record
    planned = _time(sheriff.elected_at.turn, sheriff.elected_at.phase)
    has_come = _time(since.turn, since.phase) < planned <= _time(village.turn, village.phase)
    return sheriff.is_enabled and has_come and all(due.action != "elect-sheriff" for due in village.waiting)


def _time(turn: int, phase: Phase) -> tuple[int, bool]:
    return turn, phase == "day"
