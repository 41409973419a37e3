import pytest

from tests.games.capture.clubs import Club, admin_of


@pytest.fixture
def admin(http):
    return admin_of(http)


@pytest.fixture
def ants(http):
    return Club(http)


@pytest.fixture
def bees(http):
    return Club(http)
