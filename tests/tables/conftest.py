import pytest

from tests.support.servers import running_server
from tests.tables.tables import PLUGINS


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("data"), game=PLUGINS) as server:
        yield server
