import gzip
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from parlour.cli import main
from tests.support.servers import ServerProcess, http_client, running_server

RELEASED = Path(__file__).parents[1] / "releases" / "0.1.0.db.gz"


def compact(data, *more):
    return CliRunner().invoke(main, ["compact", "--data", str(data), *more], catch_exceptions=False)


def test_a_released_database_shrinks_and_keeps_every_row(tmp_path):
    file = tmp_path / "parlour.db"
    file.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    size = file.stat().st_size
    with closing(sqlite3.connect(file)) as database:
        rows = sorted(database.iterdump())
        database.executescript("CREATE TABLE large AS SELECT zeroblob(5000000); DROP TABLE large")
    assert file.stat().st_size > 5_000_000
    assert compact(tmp_path).output.startswith("Compacted")
    assert sum(part.stat().st_size for part in tmp_path.iterdir()) <= size
    with closing(sqlite3.connect(file)) as database:
        assert sorted(database.iterdump()) == rows


def test_what_it_refuses(tmp_path):
    assert "there is no Parlour database" in compact(tmp_path).stderr
    assert "vacuumdb" in compact(tmp_path, "--database", "postgresql:///parlour").stderr
    with running_server(tmp_path, database=None):
        assert "another Parlour server" in compact(tmp_path).stderr
    (tmp_path / "parlour.db").write_text("a shopping list, and long enough to be read as a header")
    assert "not a database" in compact(tmp_path).stderr


def test_sigterm_leaves_no_wal(tmp_path):
    with ServerProcess(tmp_path) as server, http_client(server.url) as http:
        assert http.post("/minesweepers/").is_success
        assert (tmp_path / "parlour.db-wal").exists()
        server.stop(signal.SIGTERM)
    assert (server.process.returncode, (tmp_path / "parlour.db-wal").exists()) == (0, False)
