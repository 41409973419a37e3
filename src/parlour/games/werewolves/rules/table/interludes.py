"""Steps in which nothing is played. Each ends at its deadline, or once all the people whom it waits for are done."""

from typing import Final

from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.table.state import OpenStep, Pace, Table

READY: Final = Due("all", "ready")
DEBATE: Final = Due("all", "debate")
LAST_WORDS: Final = "last-words"
ACTIONS: Final = (READY.action, DEBATE.action, LAST_WORDS)

# Long enough for anyone, and yet a table that everyone has walked away from comes to an end.
_READY_MS: Final = 15 * 60_000


def is_interlude(due: Due | None) -> bool:
    return due is not None and due.action in ACTIONS


def attendees(village: Village, due: Due) -> tuple[Seat, ...]:
    return tuple(player.seat for player in village.living if due.owed_by in (None, player.seat))


def still_awaited(village: Village, table: Table, step: OpenStep) -> list[Seat]:
    """Bots are always done."""
    assert step.due is not None
    return [seat for seat in attendees(village, step.due) if seat not in (*step.done, *table.seating.bots)]


def is_time_to_debate(village: Village, table: Table) -> bool:
    is_days_vote = village.phase == "day" and village.due == Due("all", "vote")
    return village.options.phones.has_debate and table.pace is not None and is_days_vote


def last_words_after(village: Village, table: Table, record: Record) -> Due | None:
    """Whoever is condemned speaks before his card is seen, so an idiot who will be pardoned does too."""
    is_verdict = record.action in ("vote", "settle-votes") and record.vote_result != "need-settlement"
    if village.options.phones.has_last_words and table.pace and is_verdict and len(record.targets) == 1:
        return Due("all", LAST_WORDS, owed_by=record.targets[0].seat)
    return None


def length_of(due: Due, village: Village, pace: Pace) -> int:
    """In milliseconds."""
    if due == READY:
        return _READY_MS
    return village.options.votes.duration * 1000 if due == DEBATE else pace.call_seconds * 2000
