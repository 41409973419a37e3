"""Whatever is wrong with a game, only its own request or match fails."""

import asyncio
import sys
import time
from itertools import count

import pytest
from msgspec.structs import replace
from sqlalchemy import select, text, update
from sqlalchemy.exc import DBAPIError

from parlour.core import MatchRules, Step
from parlour.referee import current_time, watchdog
from parlour.referee import transaction as transaction_module
from parlour.referee.transaction import DeadlineDidNotMove, EndlessClock
from parlour.storage import StorageUnavailable
from parlour.storage.tables import matches
from tests.referee.refereeing import HOUR, add_one, open_match, refereeing, until
from tests.referee.tally import TALLY, Tally

pytestmark = pytest.mark.anyio


def tally_with(**rules):
    return type("Broken", (Tally,), {"name": "broken"} | rules)()


def fail(*_):
    raise ZeroDivisionError


def once_counting(wrong):
    """A rule that is right until the first move."""
    return lambda _game, state: wrong() if state.total else None


def logged(caplog):
    return [record.exc_info[0] for record in caplog.records if record.exc_info]


async def error_beside_good_moves(referee, job):
    """What `job` raises, in a group whose other moves must all count."""
    await open_match(referee, TALLY, "good")
    group = asyncio.gather(
        add_one(referee, TALLY, "good"), job, add_one(referee, TALLY, "good"), return_exceptions=True
    )
    first, error, last = await asyncio.wait_for(group, 60)
    assert (first.state.total, last.state.total, (await referee.find(TALLY, "good")).state.total) == (1, 2, 2)
    assert isinstance(error, Exception)
    assert not isinstance(error, StorageUnavailable)
    return error


async def stored_rows(referee):
    return await referee.read(lambda connection: connection.execute(select(matches)).all())


@pytest.mark.parametrize(
    "rules",
    [
        {"apply": fail},
        {"apply": lambda *_: next(iter(()))},
        {"apply": lambda *_: sys.exit()},
        {"deadline": once_counting(fail)},
        {"deadline": once_counting(lambda: "soon")},
        {"deadline": once_counting(lambda: 2**70)},
        {"status": lambda _game, state: fail() if state.total else "zero"},
        {"status": lambda _game, state: None if state.total else "zero"},
    ],
)
async def test_a_broken_rule_fails_its_own_move(database, rules):
    game = tally_with(**rules)
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "bad")
        await error_beside_good_moves(referee, add_one(referee, game, "bad"))
        assert (await referee.find(game, "bad")).version == 1


async def test_a_reaction_that_raises_fails_its_own_move(database):
    game = tally_with()
    async with refereeing(database, game, reactions={game: fail}) as referee:
        await open_match(referee, game, "bad")
        assert isinstance(await error_beside_good_moves(referee, add_one(referee, game, "bad")), ZeroDivisionError)
        assert (await referee.matches(game))[0].version == 1


@pytest.mark.parametrize(
    "sql", ["SELECT * FROM nowhere", "SELEKT 1", "SELECT 1" + ", 1" * 3000], ids=lambda sql: sql[:14]
)
async def test_bad_sql_is_no_outage(database, sql):
    async with refereeing(database) as referee:
        job = referee.run(lambda transaction: transaction.query(text(sql)))
        assert isinstance(await error_beside_good_moves(referee, job), DBAPIError)


async def test_a_rule_that_never_returns_is_interrupted(database, monkeypatch):
    monkeypatch.setattr(watchdog, "_CHECK_SECONDS", 0.1)
    game = tally_with(apply=lambda *_: any(number < 0 for number in count()))
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "bad")
        assert isinstance(await error_beside_good_moves(referee, add_one(referee, game, "bad")), watchdog.RuleTooSlow)


@pytest.mark.parametrize("empty_database", ["postgres"], indirect=True)
async def test_a_job_that_outlasts_postgresqls_patience_fails_alone(database):
    async with refereeing(database) as referee:
        job = referee.run(lambda _transaction: time.sleep(1.7))
        assert isinstance(await error_beside_good_moves(referee, job), watchdog.RuleTooSlow)


async def test_a_condition_that_raises_fails_its_own_wait(database):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "m")
        waiting = asyncio.create_task(referee.wait(TALLY, "m", lambda match: match.state.total == 1 and fail(), 600))
        await asyncio.sleep(0)
        await asyncio.wait_for(add_one(referee, TALLY, "m"), 60)
        with pytest.raises(ZeroDivisionError):
            await waiting
        assert (await referee.find(TALLY, "m")).state.total == 1


@pytest.mark.parametrize("damage", [{"state": b"\xc1"}, {"format": 2}])
async def test_a_match_that_cannot_be_read_spares_its_group_and_its_list(database, damage):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "bad", HOUR)
        await referee.run(lambda transaction: transaction.execute(update(matches).values(damage)))
    async with refereeing(database) as referee:
        await error_beside_good_moves(referee, add_one(referee, TALLY, "bad"))
        assert [match.id for match in await referee.matches(TALLY)] == ["good"]
        assert [match.id async for batch in referee.all_matches(TALLY) for match in batch] == ["good"]


async def test_a_match_of_a_game_that_is_not_here_is_left_alone(database, caplog):
    game = tally_with()
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "foreign", 1)
    async with refereeing(database) as referee:
        before = await stored_rows(referee)
        assert await referee.find(TALLY, "foreign") is None
        await asyncio.sleep(0.05)
        assert await stored_rows(referee) == before
    assert not caplog.records


@pytest.mark.parametrize(
    ("rules", "error"),
    [
        ({"expire": fail}, ZeroDivisionError),
        ({"expire": MatchRules.expire}, DeadlineDidNotMove),
        ({"expire": lambda _game, state, *_: Step(replace(state, due=state.due - 1))}, DeadlineDidNotMove),
        ({}, EndlessClock),
    ],
)
async def test_a_broken_clock_stops_and_is_logged_once(database, caplog, monkeypatch, rules, error):
    monkeypatch.setattr(transaction_module, "_MOST_EXPIRIES_IN_A_ROW", 20)
    game = tally_with(**rules)
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "bad", 1)
        await until(lambda: logged(caplog))
        assert isinstance(await error_beside_good_moves(referee, add_one(referee, game, "bad")), error)
        await asyncio.sleep(0.3)
        assert logged(caplog) == [error]
        assert (await referee.find(game, "bad")).state.ticks <= 20


def opened_an_hour_ago(_game, period, now, chance):
    return TALLY.setup(period, now - HOUR, chance)


async def test_a_match_whose_resume_raises_can_still_be_read(database, caplog):
    game = tally_with(setup=opened_an_hour_ago, resume=fail)
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "bad", 1)
        await until(lambda: logged(caplog))
    async with refereeing(database, game) as referee:
        assert isinstance(await error_beside_good_moves(referee, add_one(referee, game, "bad")), ZeroDivisionError)
        assert (await referee.find(game, "bad")).version == 1


@pytest.mark.parametrize(
    "resume", [MatchRules.resume, lambda _game, state, _now: replace(state, total=state.total + 1)]
)
async def test_a_game_that_gives_no_more_time_after_a_stall_catches_up(database, monkeypatch, resume):
    monkeypatch.setattr(transaction_module, "_MOST_EXPIRIES_IN_A_JOB", 3)
    game = tally_with(setup=opened_an_hour_ago, resume=resume)
    async with refereeing(database, game) as referee:
        await open_match(referee, game, "late", HOUR // 10)
        match = await referee.wait(game, "late", lambda match: match.deadline > current_time(), 20)
    assert (match.state.ticks, match.version) == (10, 11)
