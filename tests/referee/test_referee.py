import asyncio

import pytest
from sqlalchemy import event, func, insert, select
from sqlalchemy.exc import OperationalError

from parlour.core import Chance, Refusal
from parlour.referee import Match, expiry
from parlour.referee import referee as referee_module
from parlour.referee import transaction as transaction_module
from parlour.referee.memory import Memory
from parlour.storage import StorageUnavailable
from parlour.storage.tables import log, server_keys
from tests.referee.refereeing import HOUR, refereeing
from tests.referee.tally import TALLY, Count

pytestmark = pytest.mark.anyio


@pytest.fixture
async def referee(database):
    async with refereeing(database) as referee:
        await referee.run(lambda transaction: transaction.open(TALLY, "m", None, owner="ana"))
        yield referee


@pytest.fixture
def set_time(monkeypatch):
    """Sets the time at which requests arrive, as milliseconds from the start of the test."""
    start = referee_module.current_time()
    return lambda offset: monkeypatch.setattr(referee_module, "current_time", lambda: start + offset)


def add(referee, number, actor="ana", **options):
    def work(transaction):
        return transaction.play(transaction.find(TALLY, "m"), actor, number, **options).match

    return referee.run(work, "m")


def key_names(connection):
    return connection.scalars(select(server_keys.c.name)).all()


async def stored_total(referee):
    return (await referee.matches(TALLY))[0].state.total


async def test_moves_on_one_match_keep_their_order_and_share_a_commit(referee, database):
    commits = []
    event.listen(database._engine, "commit", commits.append)
    played = await asyncio.gather(*(add(referee, 1) for _ in range(40)))
    assert [match.state.total for match in played] == list(range(1, 41))
    assert len(commits) == 1
    assert await stored_total(referee) == 40


async def test_a_job_that_raises_leaves_nothing_and_spares_its_group(referee):
    def half_done(transaction):
        transaction.play(transaction.find(TALLY, "m"), "ana", 100)
        transaction.execute(insert(server_keys).values(name="dropped", secret=b""))
        transaction.play(transaction.find(TALLY, "m"), "ana", -1)

    results = await asyncio.gather(add(referee, 1), referee.run(half_done), add(referee, 2), return_exceptions=True)
    assert isinstance(results[1], Refusal)
    assert await stored_total(referee) == 3
    assert await referee.history(results[2], "ana") == [1, 2]
    assert await referee.read(key_names) == []


async def test_a_state_that_cannot_be_stored_fails_alone(referee):
    def count(transaction):
        return len(transaction.match_ids(TALLY))

    jobs = [add(referee, 1), add(referee, "unstorable"), referee.run(count)]
    first, broken, counted = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(broken, Exception)
    assert (first.state.total, counted, await stored_total(referee)) == (1, 1, 1)


async def test_a_query_sees_the_earlier_jobs_of_its_group(referee):
    def counting(transaction):
        return transaction.match_ids(TALLY, owner="ana", status="counting")

    before, _, after = await asyncio.gather(referee.run(counting), add(referee, 1), referee.run(counting))
    assert (before, after) == ([], ["m"])


async def test_a_failed_commit_is_never_seen_and_the_next_one_works(referee, database):
    def fail(*_):
        raise OperationalError("COMMIT", None, Exception("disk is full"))

    event.listen(database._engine, "commit", fail, once=True)
    with pytest.raises(StorageUnavailable, match="disk is full"):
        await add(referee, 5)
    assert (await referee.find(TALLY, "m")).state.total == 0
    assert (await add(referee, 1)).state.total == 1


async def test_a_move_that_changes_nothing_is_not_stored(referee):
    assert (await add(referee, 0)).version == 1


async def test_history_has_only_the_viewers_events_that_still_stand(referee):
    await add(referee, 1)
    kept = await add(referee, 2, actor="ben")
    before_retraction = await add(referee, 3)
    await add(referee, 4, back_to=kept.version)
    latest = await add(referee, 5)
    assert await referee.history(latest, "ana") == [1, 4, 5]
    assert await referee.history(latest, "ben") == [2]
    assert await referee.history(before_retraction, "ana") == [1, 3]


async def test_undoable_steps_are_found_one_after_another(referee):
    def go_back(transaction):
        match = transaction.find(TALLY, "m")
        if earlier := transaction.before_last_undoable(match):
            transaction.play(match, "ana", 1, back_to=earlier.version)
            return earlier.state.total
        return None

    for number in (10, 2, 20, 3):
        await add(referee, number)
    assert await asyncio.gather(*(referee.run(go_back) for _ in range(3))) == [12, 0, None]


async def test_a_lookup_is_remembered_until_a_record_changes(referee):
    asked = []

    def query(connection):
        asked.append(1)
        return key_names(connection)

    assert await asyncio.gather(*(referee.look_up(query) for _ in range(40))) == [[]] * 40
    assert await referee.look_up(query) == []
    await referee.run(lambda transaction: transaction.execute(insert(server_keys).values(name="new", secret=b"")))
    assert (await referee.look_up(query), len(asked)) == (["new"], 2)


async def test_a_lookup_that_failed_is_asked_again(referee):
    answers = iter([None, 7])

    def query(_connection):
        return next(answers) + 1

    with pytest.raises(TypeError):
        await referee.look_up(query)
    assert await referee.look_up(query) == 8


async def test_a_wait_ends_with_the_move_that_meets_its_condition(referee):
    waiting = asyncio.create_task(referee.wait(TALLY, "m", lambda match: match.state.total >= 2, 60))
    await add(referee, 1)
    assert not waiting.done()
    await add(referee, 1)
    assert (await waiting).state.total == 2


async def test_a_wait_also_ends_with_its_time_the_match_or_the_server(referee):
    def wait(seconds):
        return asyncio.create_task(referee.wait(TALLY, "m", lambda _: False, seconds))

    assert (await wait(0.01)).version == 1
    waiting = wait(600)
    await referee.run(lambda transaction: transaction.remove_all(TALLY))
    assert await waiting is None
    await expiry.purge(referee)
    assert await count_log_rows(referee) == 0
    await referee.run(lambda transaction: transaction.open(TALLY, "m", None))
    waiting = wait(600)
    referee.end_waits()
    assert (await waiting).version == 1


async def count_log_rows(referee):
    return await referee.read(lambda connection: connection.scalar(select(func.count()).select_from(log)))


async def test_a_long_log_is_freed_in_short_jobs_and_its_match_is_gone_before_the_first(referee, monkeypatch):
    monkeypatch.setattr(expiry, "_PURGED_ROWS_IN_A_JOB", 4)
    for _ in range(9):
        await add(referee, 1)
    await referee.run(lambda transaction: transaction.remove_all(TALLY))
    left = []
    while await referee.run(expiry._purge_some):
        assert (await referee.find(TALLY, "m"), await referee.matches(TALLY)) == (None, [])
        left.append(await count_log_rows(referee))
    assert left == [6, 2, 0]


async def test_a_clock_runs_unprompted(referee):
    await referee.run(lambda transaction: transaction.open(TALLY, "timed", 5))
    assert (await referee.wait(TALLY, "timed", lambda match: match.state.ticks >= 3, 60)).state.ticks >= 3


@pytest.mark.parametrize(
    ("late", "ticks", "next_due"), [(0, 1, 2 * HOUR), (900, 1, 2 * HOUR), (5000, 0, 2 * HOUR + 5000)]
)
async def test_a_passed_deadline_comes_before_a_move_unless_the_server_was_away(
    referee, set_time, late, ticks, next_due
):
    set_time(0)
    opened = await referee.run(lambda transaction: transaction.open(TALLY, "timed", HOUR))
    set_time(HOUR + late)
    match = await referee.run(lambda transaction: transaction.find(TALLY, "timed"))
    assert (match.state.ticks, match.deadline - opened.deadline + HOUR) == (ticks, next_due)


async def test_a_deadline_whose_job_was_held_up_for_long_starts_its_step_again(referee, set_time, monkeypatch):
    set_time(0)
    opened = await referee.run(lambda transaction: transaction.open(TALLY, "timed", HOUR))
    set_time(HOUR)
    monkeypatch.setattr(transaction_module, "current_time", lambda: opened.deadline + 1500)
    match = await referee.run(lambda transaction: transaction.find(TALLY, "timed"))
    assert (match.state.ticks, match.deadline) == (0, opened.deadline + 1500 + HOUR)


async def test_a_restart_gives_the_open_step_its_full_time(database, set_time):
    set_time(0)
    async with refereeing(database) as referee:
        opened = await referee.run(lambda transaction: transaction.open(TALLY, "timed", HOUR))
    set_time(700)
    async with refereeing(database) as referee:
        resumed = await referee.find(TALLY, "timed")
    assert (resumed.deadline, resumed.chance) == (opened.deadline + 700, opened.chance)


def test_memory_drops_what_was_used_longest_ago():
    memory = Memory(budget=2500)
    for match_id in "abc":
        memory.keep(Match(TALLY, match_id, None, Chance(b""), 1, Count()))
        memory.recall("a")
    assert [match_id for match_id in "abc" if memory.peek(match_id)] == ["a", "c"]
