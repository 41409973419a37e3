"""What a job works through. It alone is running, it sees every earlier job, and it counts wholly or not at all."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    NestedTransaction,
    bindparam,
    delete,
    func,
    select,
    tuple_,
    update,
)

from parlour.core import Chance, Event, Instant, MatchRules, Step, Viewer
from parlour.referee.clocks import current_time
from parlour.referee.group import Group
from parlour.referee.history import standing
from parlour.referee.match import Match, RecentStep, Rules, decode_state
from parlour.referee.writes import LogRow, ReplyKey, StoredReply, Writes
from parlour.storage.compression import compressed
from parlour.storage.statements import Batch
from parlour.storage.tables import DELETED, log, matches, stored_replies

Config = TypeVar("Config")
State = TypeVar("State")

Reaction: TypeAlias = Callable[["Transaction", Match[Any], Sequence[Any]], None]
"""Gets a match and the facts of its latest step, whatever caused that, and may change records and *other* matches."""

# A deadline missed by more than this means that the server was away (asleep, frozen, without
# its database), so the players were not late: the open step starts again instead of expiring.
_DOWNTIME_MS = 1000
# A clock that is far behind catches up over several jobs, so that other matches get theirs in between.
_MOST_EXPIRIES_IN_A_JOB = 200
_MOST_EXPIRIES_IN_A_ROW = 100_000
_RECENT_STEPS = 8


class DeadlineDidNotMove(Exception):
    """A game's `expire` left a deadline that is no later than the one that had come."""


class EndlessClock(Exception):
    """A match's deadlines keep coming, though nobody moves."""


@dataclass(frozen=True, slots=True)
class Played(Generic[State]):
    """A match after a move, and the events of that move."""

    match: Match[State]
    events: tuple[Event[Any], ...]


class Transaction:
    """Handed to the work that `Referee.run` runs. If that work raises, all that it did here is dropped."""

    def __init__(self, group: Group, now: Instant, reactions: Mapping[Rules[Any], Reaction]) -> None:
        self.now = now
        """When the request reached the referee."""
        self._group = group
        self._call_rule = group.watchdog.call
        self._reactions = reactions
        self._matches: dict[str, Match[Any] | None] = {}
        self._replies: dict[ReplyKey, StoredReply] = {}
        self._writes = Writes()
        self._savepoint: NestedTransaction | None = None

    # Matches

    def open(
        self,
        game: MatchRules[Config, State, Any, Any, Any],
        match_id: str,
        config: Config,
        *,
        owner: str | None = None,
        parent: str | None = None,
    ) -> Match[State]:
        """Set up a new match under an id that no match of any game has."""
        chance = Chance(secrets.token_bytes(32))
        step = self._call_rule(game.setup, config, self.now, chance)
        self._writes.opened.add(match_id)
        return self._record(Match(game, match_id, owner, chance, 0, step.state, parent), step, owner, config)

    def find(self, game: Rules[State], match_id: str) -> Match[State] | None:
        """The match as it stands now: a deadline that has passed has had its effect."""
        match = self.keep_time(match_id)
        return match if match is not None and match.game is game else None

    def play(self, match: Match[State], actor: Viewer, move: object, *, back_to: int | None = None) -> Played[State]:
        """Make a move, or raise the rules' `Refusal`. `back_to` retracts the history after that version."""
        step = self._call_rule(match.game.apply, match.state, actor, move, self.now, match.chance)
        if step.state is match.state and not step.events:
            return Played(match, ())
        return Played(self._record(match, step, actor, move, back_to), step.events)

    def before_last_undoable(self, match: Match[State]) -> Match[State] | None:
        """The match as it was before its newest undoable step that still stands. To undo, play `back_to` there."""
        for version, stored in standing(self._up_to_date(), match, log.c.state_before):
            return replace(match, version=version - 1, state=decode_state(match.game, stored))
        return None

    def match_ids(self, game: Rules[Any], *, owner: str | None = None, status: str | None = None) -> list[str]:
        given = {"game": game.name, "owner": owner, "status": status}
        wanted = {name: value for name, value in given.items() if value is not None}
        return list(self.query(_ids_by(*wanted), **wanted).scalars())

    def remove_all(self, game: Rules[Any]) -> None:
        """Delete a game's matches. Their logs may be too long for one job, so `purge` frees the rows afterwards."""
        gone = {"game": DELETED, "owner": None, "deadline": None, "status": "over", "state": b""}
        removed = self.execute(update(matches).where(matches.c.game == game.name).values(gone).returning(matches.c.id))
        self._matches |= dict.fromkeys(removed.scalars())

    def remove(self, *conditions: ColumnElement[bool]) -> None:
        """Delete the matches that meet the conditions."""
        removed = self.execute(delete(matches).where(*conditions).returning(matches.c.id))
        self._matches |= dict.fromkeys(removed.scalars())

    # A game's other records

    def query(self, statement: Executable, **parameters: object) -> CursorResult[*tuple[Any, ...]]:
        """Read records. To hold a limit across rows, select the row that they belong to `with_for_update()`."""
        return self._up_to_date().execute(statement, parameters)

    def hold(self, name: str) -> None:
        """Keep other nodes from holding this name until the commit: for a limit that has no row to lock yet."""
        connection = self._group.connection
        if connection.dialect.name == "postgresql":
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))

    def execute(self, statement: Executable) -> CursorResult[*tuple[Any, ...]]:
        """Change records."""
        self._group.records_changed = True
        return self._up_to_date().execute(statement)

    def insert(self, statement: Batch, rows: Sequence[tuple[object, ...]]) -> None:
        """Add many records."""
        if rows:
            self._group.records_changed = True
            statement.run(self._up_to_date(), rows)

    # Answers kept for retries

    def stored_reply(self, key: ReplyKey) -> StoredReply | None:
        self._group.look_up_replies([key])
        return self._group.replies[key]

    def store_reply(self, key: ReplyKey, reply: StoredReply) -> None:
        self._writes.replies[key] = self._replies[key] = reply

    def drop_replies(self, before: Instant, most: int) -> int:
        """Returns how many went. Not through `execute`, since no lookup depends on them."""
        old = (
            select(*stored_replies.primary_key)
            .where(stored_replies.c.at < before)
            .limit(most)
            .with_for_update(skip_locked=True)
        )
        return self.query(delete(stored_replies).where(tuple_(*stored_replies.primary_key).in_(old))).rowcount

    # The referee's own

    def keep_time(self, match_id: str) -> Match[Any] | None:
        match = self._latest(match_id)
        for _ in range(_MOST_EXPIRIES_IN_A_JOB):
            if match is None or (deadline := match.deadline) is None or deadline > self.now:
                break
            # The stall may have come after this job arrived, as it waited for the rows of a frozen node.
            now = max(self.now, current_time())
            if now - deadline > _DOWNTIME_MS and (resumed := self._resume(match, now)):
                return resumed
            match = self._expire(match, deadline)
        return match

    def resume(self, match_id: str) -> None:
        """No clock has been running, or the system's was set back: give the open step its full time again."""
        if (match := self._latest(match_id)) and match.deadline is not None:
            self._resume(match, self.now)

    def _resume(self, match: Match[Any], now: Instant) -> Match[Any] | None:
        """None if the game gives no more time. Its deadline then stands, and expires however late."""
        state = self._call_rule(match.game.resume, match.state, now)
        deadline = self._call_rule(match.game.deadline, state)
        if state == match.state or (deadline is not None and deadline <= now):
            return None
        self.now = now
        return self._record(match, Step(state))

    def _expire(self, match: Match[Any], deadline: Instant) -> Match[Any]:
        if match.expiries_in_a_row >= _MOST_EXPIRIES_IN_A_ROW:
            raise EndlessClock
        step = self._call_rule(match.game.expire, match.state, self.now, match.chance)
        expired = self._record(match, step, expiries_in_a_row=match.expiries_in_a_row + 1)
        if expired.deadline is not None and expired.deadline <= deadline:
            raise DeadlineDidNotMove
        return expired

    def join_group(self) -> None:
        if self._savepoint is not None:
            self._savepoint.commit()
        self._group.matches |= self._matches
        self._group.replies |= self._replies
        self._group.changed.update(self._matches)
        self._group.writes.absorb(self._writes)

    def start_over(self) -> None:
        """Drop all that this job has done."""
        if self._savepoint is not None:
            self._savepoint.rollback()
        self._matches, self._replies, self._writes, self._savepoint = {}, {}, Writes(), None

    def _latest(self, match_id: str) -> Match[Any] | None:
        return self._matches[match_id] if match_id in self._matches else self._group.find(match_id)

    def _record(
        self,
        before: Match[State],
        step: Step[State, Any],
        actor: Viewer | None = None,
        move: object = None,
        back_to: int | None = None,
        expiries_in_a_row: int = 0,
    ) -> Match[State]:
        events = msgspec.msgpack.encode(step.events) if step.events else b""
        match = Match(
            before.game,
            before.id,
            before.owner,
            before.chance,
            before.version + 1,
            step.state,
            before.parent,
            expiries_in_a_row,
            (*before.recent_steps[1 - _RECENT_STEPS :], RecentStep(step.events, step.chapter, len(events))),
        )
        self._call_rule(lambda: (match.deadline, match.status))  # now, so that a fault in them is this job's alone
        self._writes.log_rows.append(
            LogRow(
                match.id,
                match.version,
                self.now,
                actor,
                None if move is None else compressed(msgspec.msgpack.encode(move)),
                compressed(events) or None,
                before.stored_state if step.undoable else None,
                back_to,
                step.chapter,
            )
        )
        self._matches[match.id] = match
        self._writes.matches[match.id] = (match, self.now)
        if step.events and (react := self._reactions.get(match.game)):
            react(self, match, [event.fact for event in step.events])
        return match

    def _up_to_date(self) -> Connection:
        """The connection, once it has been sent all that was decided, this job's part behind a savepoint."""
        connection = self._group.connection
        if self._savepoint is None:
            self._group.send_writes()
            self._savepoint = connection.begin_nested()
        self._writes.send(connection)
        return connection


@cache
def _ids_by(*columns: str) -> Executable:
    """Built once, since that costs more than running it."""
    conditions = (matches.c[name] == bindparam(name) for name in columns)
    return select(matches.c.id).where(*conditions).order_by(matches.c.number)
