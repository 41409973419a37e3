"""The one way in to every match."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, Select, false, select

from parlour.core import Instant, Viewer
from parlour.referee.chapters import Chapters
from parlour.referee.clocks import current_time, watch_system_clock
from parlour.referee.group import Group, GroupFailed
from parlour.referee.health import WriteHealth
from parlour.referee.history import events_between, events_of_chapters, facts_standing
from parlour.referee.match import Match, Rules, having, load_match, load_matches, matches_of, readable_matches
from parlour.referee.node import Node
from parlour.referee.notices import SIGNAL, notices_of
from parlour.referee.observer import Observer
from parlour.referee.transaction import Reaction, Transaction
from parlour.referee.watchdog import RuleTooSlow, Watchdog
from parlour.referee.writes import ReplyKey
from parlour.storage import Database, StorageUnavailable
from parlour.storage.errors import is_outage
from parlour.storage.tables import server_keys
from parlour.storage.writer import Writer

State = TypeVar("State")
T = TypeVar("T")

_LONGEST_START_SECONDS = 10
_LONGEST_SILENCE_SECONDS = 0.5
# PostgreSQL ends a transaction that is silent for 1.5 s, and its group is run again. Once may be bad luck.
_SLOW_JOB_SECONDS = 1
_MOST_SLOW_RUNS = 2

_BATCH = 100
# Unlike a plain read, it fails on a PostgreSQL that has become read-only.
_LOCK_NOTHING = select(server_keys.c.name).where(false()).with_for_update()


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], object]
    match_id: str | None
    reply_key: ReplyKey | None
    arrived: Instant
    answer: asyncio.Future[Any]
    result: object = None
    error: Exception | None = None
    slow_runs: int = 0


class Referee:
    """Runs jobs in the order of their arrival, and answers each once it is on disk."""

    def __init__(
        self, database: Database, games: Iterable[Rules[Any]], reactions: Mapping[Rules[Any], Reaction] | None = None
    ) -> None:
        self._reactions = reactions or {}
        self._database = database
        self._games = {game.name: game for game in games}
        self._node = node = Node(database, self._games, self.run)
        self._memory, self._feeds = node.memory, node.feeds
        self._observer = Observer()
        self._health = WriteHealth(self.run)
        self._watchdog = Watchdog()
        self._watching: list[asyncio.Task[None]] = []
        self._reading: dict[Hashable, asyncio.Task[Any]] = {}
        self._chapters = Chapters()
        self._notifier = database.notifier()
        self._writer = Writer(database, self._decide, self._tell, self._fail)

    def report_to(self, observer: Observer) -> None:
        self._observer = self._node.clocks.observer = observer

    async def start(self) -> None:
        """Start the clocks that were running when the server stopped."""
        self._watching = [
            asyncio.create_task(self._watchdog.watch()),
            asyncio.create_task(watch_system_clock(lambda: self._node.begin(self._node.start_clocks(resume=True)))),
        ]
        if self._notifier is None:
            self._node.begin(self._node.start_clocks(resume=True))
        else:
            await self._notifier.start(
                lambda notice: self._node.hear(notice, is_writing=self._writer.is_busy),
                lambda is_alone: self._node.reconnected(is_alone, is_writing=self._writer.is_busy),
            )
        # On a full disk this can't finish, and the server should still come up to be read.
        await self._node.settle(_LONGEST_START_SECONDS)

    async def catch_up(self) -> None:
        """Call it as a request begins: what it then reads from memory includes all that any node had acknowledged."""
        if self._notifier is not None:
            await self._notifier.catch_up()

    async def check_ready(self) -> None:
        """Raises `StorageUnavailable` if a request would."""
        await self.catch_up()
        await self.read(lambda connection: connection.execute(_LOCK_NOTHING).all())
        await self._health.check()

    @property
    def is_alone(self) -> bool:
        """Whether no other node can change a match, so that all in memory are of one moment."""
        return self._notifier is None

    def end_waits(self) -> None:
        """Let every `wait` return, now and from now on, so that the server can stop."""
        self._feeds.close()

    @property
    def is_stopping(self) -> bool:
        return self._feeds.closed

    async def stop(self) -> None:
        self.end_waits()
        if self._notifier is not None:
            await self._notifier.stop()
        await self._node.stop()
        await self._writer.close()
        for task in self._watching:
            task.cancel()

    async def run(
        self, work: Callable[[Transaction], T], match_id: str | None = None, reply_key: ReplyKey | None = None
    ) -> T:
        """Run `work` as a job, and return its result or raise its error once all that it saw and did is committed.

        It runs in the writer's thread while all other jobs wait, so it must be quick. It may be run
        again after a failed commit, so it must have no effect but through its transaction.
        Naming the match that it will use, and a stored reply of that match's, lets a whole group's be fetched at once.
        """
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._writer.submit(_Job(work, match_id, reply_key, current_time(), answer))
        return await answer

    async def find(self, game: Rules[State], match_id: str) -> Match[State] | None:
        """A match as it was last committed."""
        match = self._memory.recall(match_id)
        if match is not None:
            return match if match.game is game else None
        try:
            return await self.run(lambda transaction: transaction.find(game, match_id), match_id)
        except Exception:
            # A deadline that can't be applied, on a full disk or by broken rules, is no reason not to show the match.
            return await self.read(lambda connection: load_match(connection, game, match_id))

    async def wait(
        self, game: Rules[State], match_id: str, until: Callable[[Match[State]], bool], seconds: float
    ) -> Match[State] | None:
        """A match as soon as it meets the condition, or as it stands when the time is up or the server stops."""
        errors: list[Exception] = []

        def is_over(match: Match[State]) -> bool:
            try:
                return match.game is game and until(match)
            except Exception as error:  # it is this caller's, and not the commit's that is being announced
                errors.append(error)
                return True

        with self._feeds.watch(match_id, is_over) as woken:
            match = await self.find(game, match_id)
            if match is None or until(match):
                return match
            try:
                async with asyncio.timeout(seconds):
                    await woken.wait()
            except TimeoutError:
                await self.catch_up()  # it may have been quiet only because this node was cut off
        if errors:
            raise errors[0]
        return await self.find(game, match_id)

    async def matches(
        self, game: Rules[State], *, owner: str | None = None, status: str | None = None, newest: int | None = None
    ) -> list[Match[State]]:
        """Oldest first. With `newest`, only that many, newest first."""
        return await self.read(lambda connection: load_matches(connection, game, *having(owner, status), newest=newest))

    async def all_matches(
        self, game: Rules[State], *, owner: str | None = None, status: str | None = None
    ) -> AsyncIterator[list[Match[State]]]:
        """Oldest first, a batch at a time."""
        query = matches_of(game).where(*having(owner, status))
        async for batch in self.batches(query, lambda row: readable_matches(game, [row])):
            yield [match for readable in batch for match in readable]

    async def batches(
        self, query: Select[*tuple[Any, ...]], convert: Callable[[Row[*tuple[Any, ...]]], T]
    ) -> AsyncIterator[list[T]]:
        """A query's rows by their `number`. Each batch is read anew, so a slow reader holds no connection."""
        number, last = query.selected_columns.number, 0

        def next_batch(connection: Connection) -> list[T]:
            nonlocal last
            rows = connection.execute(query.where(number > last).order_by(number).limit(_BATCH)).all()
            last = rows[-1].number if rows else last
            return [convert(row) for row in rows]

        while len(batch := await self.read(next_batch)) == _BATCH:
            yield batch
        yield batch

    async def history(self, match: Match[Any], viewer: Viewer, kind: type = object) -> list[Any]:
        """The facts of this kind that reached this viewer and still stand, oldest first."""
        facts = await self.read(lambda connection: facts_standing(connection, match, viewer))
        return [fact for fact in facts if isinstance(fact, kind)]

    async def told(self, match: Match[Any], viewer: Viewer, *, after: int, up_to: int | None = None) -> list[Any]:
        """The facts that reached this viewer after that version, retracted or not, oldest first."""
        up_to = match.version if up_to is None else up_to
        if up_to == match.version and (recent := match.steps_after(after)) is not None:
            return [event.fact for _, step in recent for event in step.events if event.reaches(viewer)]
        events = await self.read_shared(events_between, match.game, match.id, after, up_to)
        return [event.fact for event in events if event.reaches(viewer)]

    async def chapter(self, match: Match[Any], viewer: Viewer, number: int) -> list[Any]:
        """The facts that reached this viewer in the steps of that chapter, oldest first."""
        if (events := self._chapters.recall(match, number)) is None:
            events = await self.read(
                lambda connection: events_of_chapters(connection, match, range(number, number + 1))
            )
            self._chapters.keep(match, number, events)
        return [event.fact for event in events if event.reaches(viewer)]

    async def read(self, query: Callable[[Connection], T]) -> T:
        """Query a game's records."""
        return await self._database.read(query)

    async def read_shared(self, query: Callable[..., T], *arguments: object) -> T:
        """`query(connection, *arguments)`, run once for all who ask while it runs: forty seats wake at one move."""
        key = (query, arguments)
        if (reading := self._reading.get(key)) is None:
            reading = self._reading[key] = asyncio.create_task(self.read(lambda one: query(one, *arguments)))
            reading.add_done_callback(lambda done: (self._reading.pop(key), done.cancelled() or done.exception()))
        found: T = await asyncio.shield(reading)
        return found

    def watch(self, match_id: str, version: int, woken: asyncio.Event) -> AbstractContextManager[object]:
        """Sets `woken` when the match passes this version or is deleted, or the server stops."""
        return self._feeds.watch(match_id, lambda match: match.version > version, woken)

    async def signal(self, texts: Sequence[str]) -> None:
        """Pass short texts to `on_signal` on every node, if there can be others. They are not stored."""
        if (notifier := self._notifier) is not None:
            await self.read(lambda connection: [notifier.post(connection, SIGNAL + text) for text in texts])

    def on_signal(self, hear: Callable[[str], None]) -> None:
        self._node.hear_signal = hear

    async def look_up(self, query: Callable[..., T], *arguments: Hashable) -> T:
        """`query(connection, *arguments)`, remembered until any record changes: for what every request asks."""
        return await self._node.lookups.get(query, arguments)

    def _decide(self, connection: Connection, jobs: Sequence[_Job]) -> tuple[Sequence[_Job], Group]:
        group = Group(connection, self._games, self._memory, self._watchdog, is_alone=self.is_alone)
        group.lock({job.match_id for job in jobs if job.match_id is not None})
        group.look_up_replies(
            {job.reply_key for job in jobs if job.reply_key and group.matches.get(job.reply_key.scope)}
        )
        spoke_at = time.monotonic()
        for job in jobs:
            if time.monotonic() - spoke_at > _LONGEST_SILENCE_SECONDS:
                connection.exec_driver_sql("SELECT 1")  # or PostgreSQL would take a slow group for a frozen node
                spoke_at = time.monotonic()
            if job.answer.cancelled():  # the server is stopping, and has told the caller to try again
                continue
            _work_on(job, Transaction(group, job.arrived, self._reactions))
        group.send_writes()
        if self._notifier is not None:
            for notice in notices_of(group):
                self._notifier.post(connection, notice)
        return jobs, group

    def _tell(self, committed: tuple[Sequence[_Job], Group]) -> None:
        jobs, group = committed
        self._node.committed(group)
        self._node.group_is_over()
        for job in jobs:
            _answer(job, job.error)
        self._observer.committed(len(jobs), group.steps())

    def _fail(self, jobs: Sequence[_Job], error: Exception) -> None:
        # Memory and feeds hear of a group only after its commit, so there is nothing to take back. But a commit that
        # is reported as failed may have reached the disk.
        if isinstance(error, StorageUnavailable):
            self._memory.clear()
            self._health.failed(error)
        self._node.group_is_over()
        for job in jobs:
            _answer(job, error)


def _work_on(job: _Job, transaction: Transaction) -> None:
    if job.slow_runs >= _MOST_SLOW_RUNS:
        job.error = RuleTooSlow()
    if isinstance(job.error, RuleTooSlow):  # its group is being run again, and must not wait for it again
        return
    began = time.monotonic()
    try:
        job.result, job.error = job.work(transaction), None
    except (StopIteration, SystemExit) as error:  # a future refuses the one, and the other would end the server
        job.error = RuntimeError("a job ended abruptly")
        job.error.__cause__ = error
    except Exception as error:
        if isinstance(error, GroupFailed) or is_outage(error):
            raise
        job.error = error
    finally:
        job.slow_runs += time.monotonic() - began > _SLOW_JOB_SECONDS
    if job.error is None:
        transaction.join_group()
    else:
        transaction.start_over()


def _answer(job: _Job, error: Exception | None) -> None:
    if job.answer.cancelled():
        return
    if error is None:
        job.answer.set_result(job.result)
    else:
        job.answer.set_exception(error)
