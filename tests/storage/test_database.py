import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from parlour.app import GAMES
from parlour.storage import Database, metadata

MIGRATIONS = [game.migrations for game in GAMES if game.migrations]


def test_the_migrations_make_the_tables_that_the_code_declares(tmp_path):
    with Database.open(tmp_path / "test.db", MIGRATIONS) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_commit_waits_for_the_disk(tmp_path):
    with Database.open(tmp_path / "test.db") as database, database.transaction() as connection:
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]


def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path):
    folder = tmp_path / "100% broken"
    folder.mkdir()
    (folder / "broken.py").write_text(
        "from alembic import op\nrevision, down_revision = 'broken', None\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (done TEXT)')\n    raise KeyError\n"
    )
    with pytest.raises(KeyError), Database.open(tmp_path / "test.db", [folder]):
        pass
    with Database.open(tmp_path / "test.db") as database, database.transaction() as connection:
        assert connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE name = 'half'").all() == []


def test_a_server_key_is_made_once(tmp_path):
    def key(name):
        with Database.open(tmp_path / "test.db") as database:
            return database.server_key(name)

    assert key("a") == key("a") != key("b")
