"""What becomes of a game's data when the game is away, or has changed."""

from contextlib import contextmanager

import pytest
from sqlalchemy import text

from parlour.app import MIGRATIONS
from parlour.storage import Database
from tests.cli import test_backup as cli
from tests.plugins.games import COUNTING, lay_out
from tests.support.callers import ok
from tests.support.postgres import shared_postgres
from tests.support.servers import http_client, running_server
from tests.tables.tables import Table, refusal

CHESS = """
from alembic import op
revision, down_revision, depends_on = "chess_1", None, "core_1"
def upgrade():
    op.execute("CREATE TABLE chess_ratings (points integer)")
    op.execute("INSERT INTO chess_ratings VALUES (1500)")
"""


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    lay_out(tmp_path, {"counting.py": COUNTING, "chess/chess_1.py": CHESS})
    return {"data": tmp_path, "database": None if request.param == "sqlite" else shared_postgres().migrated_database()}


@contextmanager
def serving(place, *games, tables=()):
    with running_server(**place, game=games) as server, http_client(server.url) as http:
        for table in tables:
            for caller in (table, table.screen, *table.seats):
                caller.http = http
        yield http


def ratings(place):
    """As a server that has the game finds them."""
    where, migrations = place["database"] or place["data"] / "parlour.db", [*MIGRATIONS, place["data"] / "chess"]
    with Database.open(where, migrations) as database, database.transaction() as connection:
        return connection.scalars(text("SELECT points FROM chess_ratings")).all()


def test_matches_outlast_a_start_a_backup_and_a_restore_without_their_game(place, tmp_path, caplog):
    with serving(place, tmp_path / "counting.py") as http:
        table = Table(http, "counting", "Ana")
        [ana] = table.start()
        before = ok(ana.play())
    with serving(place, tables=[table]):
        assert refusal(ana.call("GET")) == (404, "unknown-game")
    cli.succeeds("backup", tmp_path / "backup", **place)
    restored = {"data": tmp_path / "restored", "database": None}
    cli.succeeds("restore", tmp_path / "backup", **restored)
    cli.succeeds("compact", **restored)
    for one in (place, restored):
        with serving(one, tmp_path / "counting.py", tables=[table]):
            assert (ana.state, ok(ana.play())["view"]) == (before, 2)
    assert [line for line in caplog.messages if "lacks" in line] == [
        "This server lacks a game whose data is kept until it is back: counting"
    ]


def test_a_games_own_tables_are_kept_and_no_copy_drops_them(place, tmp_path, caplog):
    assert ratings(place) == [1500]
    with serving(place):
        assert "This server lacks a game whose data is kept until it is back: chess" in caplog.messages
    if place["database"]:
        assert "lacks (chess)" in cli.refusal("backup", tmp_path / "backup", **place)
        assert not (tmp_path / "backup").exists()
    else:
        cli.succeeds("compact", **place)
        cli.succeeds("backup", tmp_path / "backup", **place)
        assert cli.sql(tmp_path / "backup", "SELECT * FROM chess_ratings") == [(1500,)]
        assert "lacks (chess)" in cli.refusal("restore", tmp_path / "backup", data=tmp_path / "restored")
    assert ratings(place) == [1500]


def test_an_unknown_revision_of_a_game_that_is_here_is_from_a_newer_release(tmp_path):
    with Database.open(tmp_path / "parlour.db", MIGRATIONS):
        pass
    cli.sql(tmp_path / "parlour.db", "INSERT INTO alembic_version VALUES ('capture_99'), ('chess_1')")
    assert "newer release of Parlour (it has revision capture_99)" in cli.refusal("serve", "--port", 0, data=tmp_path)


def test_a_table_outlives_a_match_that_its_game_can_no_longer_read(place, tmp_path):
    changed = COUNTING.replace("count: int", "total: int").replace("state.count", "state.total")
    lay_out(tmp_path, {"changed.py": changed})
    with serving(place, tmp_path / "counting.py") as http:
        tables = replayed, closed, waiting = [Table(http, "counting", "Ana") for _ in range(3)]
        [ana], _ = replayed.start(), closed.start()
    with serving(place, tmp_path / "changed.py", tables=tables) as http:
        assert [one["status"] for one in ok(http.get("/tables", headers=closed.headers))] == ["over"]
        assert ok(closed.call("DELETE"))["status"] == "closed"
        assert (ana.state["status"], refusal(ana.play())) == ("over", (409, "old-prompt"))
        with ana.following() as events:
            assert next(events)[1] == {"type": "table"}
            ok(replayed.call("POST", "/again"))
            assert any(event.get("isReopened") for _, event in events)
        assert [ok(table.start()[0].play())["view"] for table in (replayed, waiting)] == [1, 1]
