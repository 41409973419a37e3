"""The plays that the village expects and will not get. The rulebook drops them without a record."""

from collections.abc import Iterator, Sequence
from typing import Final

from parlour.games.werewolves.rules.model.notices import Dropped
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.player import LEAVING, Player
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.roles import idiot

_DAYS_VOTE: Final = Due("all", "vote")


def dropped(before: Village, after: Village, record: Record, *, is_dawn: bool, is_by_hand: bool) -> Iterator[Dropped]:
    if ends_the_office(before.players, record):
        yield Dropped("delegate")
    if (is_dawn or after.turn > before.turn) and _misses_the_election(before, after):
        yield Dropped("elect-sheriff")
    unplayed = before.owed if is_by_hand else before.owed[1:]
    if (is_dawn or _DAYS_VOTE in unplayed) and _DAYS_VOTE not in after.owed:
        yield Dropped("vote")
    was_tied = record.vote_result == "need-settlement" or any(due.tied for due in unplayed)
    if was_tied and not any(due.tied for due in after.owed):
        yield Dropped("settle-votes")


def ends_the_office(before: Sequence[Player], record: Record) -> bool:
    """Whether a sheriff has died who names no successor."""
    return any(
        now.has_counted and not was.has_counted and now.has("sheriff") and idiot.names_no_successor(now)
        for was, now in zip(before, record.players, strict=True)
        if now.death and now.death.of != LEAVING.of
    )


def _misses_the_election(before: Village, after: Village) -> bool:
    sheriff = after.options.roles.sheriff
    since, planned, now = ((at.turn, at.phase == "day") for at in (before, sheriff.elected_at, after))
    return sheriff.is_enabled and since < planned <= now and all(due.action != "elect-sheriff" for due in after.waiting)
