import pytest

from parlour.storage import Database


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def database(empty_database):
    with Database.open(empty_database) as database:
        yield database
