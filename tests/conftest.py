import asyncio
import os
import signal

import pytest
from hypothesis import settings

from parlour.referee import Referee
from parlour.web.pages.fragments import Fragments
from tests.support.postgres import shared_postgres
from tests.support.servers import http_client, running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A run in the background ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def drawn_again(fragments, *key, caller, once=Fragments.once):
    """In every test, a cached piece of a page must be the one that this viewer would have been drawn."""
    html = once(fragments, *key, caller=caller)
    assert html == caller(), f"the key of the piece {key[0]!r} lacks something that it reads"
    return html


Fragments.once = drawn_again


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a whole test file, without rate limits."""
    with running_server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def http(server):
    with http_client(server.url) as client:
        yield client


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request, tmp_path):
    """What `Database.open` takes. The test runs once on each kind."""
    return tmp_path / "test.db" if request.param == "sqlite" else shared_postgres().new_database()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A machine may lack a browser or a database; CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture
def in_server(monkeypatch):
    """Runs a coroutine on the loop of the server, which must start after this."""
    loops, start = [], Referee.start

    async def note_loop(referee):
        loops.append(asyncio.get_running_loop())
        await start(referee)

    monkeypatch.setattr(Referee, "start", note_loop)
    return lambda coroutine: asyncio.run_coroutine_threadsafe(coroutine, loops[-1]).result()
