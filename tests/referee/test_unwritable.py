"""The database can be read, and commits nothing."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event, select
from sqlalchemy.exc import OperationalError

from parlour.referee import referee as referee_module
from parlour.storage import StorageUnavailable
from parlour.storage.tables import server_keys
from tests.referee.refereeing import HOUR, add_one, open_match, refereeing
from tests.referee.tally import TALLY

pytestmark = pytest.mark.anyio


@contextmanager
def full_disk(database):
    def refuse_writes(_connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE")):
            raise OperationalError(statement, None, Exception("disk is full"))

    event.listen(database._engine, "before_cursor_execute", refuse_writes)
    try:
        yield
    finally:
        event.remove(database._engine, "before_cursor_execute", refuse_writes)


async def test_a_node_is_not_ready_from_a_failed_write_until_there_is_room(database, caplog):
    async with refereeing(database) as referee:
        await open_match(referee, TALLY, "m")
        await referee.check_ready()
        with full_disk(database):
            for attempt in (add_one(referee, TALLY, "m"), referee.check_ready(), referee.check_ready()):
                with pytest.raises(StorageUnavailable):
                    await attempt
        await referee.check_ready()
        assert await referee.read(lambda connection: connection.execute(select(server_keys)).all()) == []
    assert caplog.messages == ["The database is unavailable: disk is full"]


async def test_an_overdue_match_can_be_read_after_a_restart_and_goes_on_when_there_is_room(database, monkeypatch):
    monkeypatch.setattr(referee_module, "_LONGEST_START_SECONDS", 0.01)
    async with refereeing(database) as referee:
        opened = await open_match(referee, TALLY, "m", HOUR)
    monkeypatch.setattr(referee_module, "current_time", lambda: opened.deadline + HOUR)
    disk = full_disk(database)
    disk.__enter__()
    async with refereeing(database) as referee:
        assert await referee.find(TALLY, "m") == opened
        with pytest.raises(StorageUnavailable):
            await referee.check_ready()
        disk.__exit__(None, None, None)
        resumed = await referee.wait(TALLY, "m", lambda match: match.version > 1, 20)
    assert resumed.deadline == opened.deadline + 2 * HOUR
