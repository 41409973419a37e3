import pytest

from tests.games.werewolves.client import Master


@pytest.fixture
def master(http):
    return Master(http)
