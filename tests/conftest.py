import os

import pytest
from hypothesis import settings

from tests.support.postgres import shared_postgres
from tests.support.servers import http_client, running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
