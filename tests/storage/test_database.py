import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from parlour.app import GAMES
from parlour.storage import Database, metadata
from parlour.storage.existing import open_existing

MIGRATIONS = [game.migrations for game in GAMES if game.migrations]


def test_the_migrations_make_the_tables_that_the_code_declares(empty_database):
    with Database.open(empty_database, MIGRATIONS) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_commit_waits_for_the_disk(tmp_path):
    with Database.open(tmp_path / "test.db") as database, database.transaction() as connection:
        assert durability(connection) == ["wal", 2, 1]
    with open_existing(tmp_path / "test.db") as connection:
        assert durability(connection) == ["wal", 2, 1]


def durability(connection):
    names = ("journal_mode", "synchronous", "fullfsync")
    return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]


def test_the_wal_is_cut_back_after_a_large_transaction(tmp_path):
    wal = tmp_path / "test.db-wal"
    with Database.open(tmp_path / "test.db") as database:
        with database.transaction() as connection:
            connection.exec_driver_sql("INSERT INTO server_keys VALUES ('large', zeroblob(20000000))")
        assert wal.stat().st_size > 20_000_000
        database.server_key("next")
        assert wal.stat().st_size <= 16 * 1024 * 1024


def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, empty_database):
    folder = tmp_path / "100% broken"
    folder.mkdir()
    (folder / "broken.py").write_text(
        "from alembic import op\nrevision, down_revision = 'broken', None\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (done TEXT)')\n    raise KeyError\n"
    )
    with pytest.raises(KeyError), Database.open(empty_database, [folder]):
        pass
    with Database.open(empty_database) as database, database.transaction() as connection:
        assert not inspect(connection).has_table("half")


def test_a_server_key_is_made_once(empty_database):
    def key(name):
        with Database.open(empty_database) as database:
            return database.server_key(name)

    assert key("a") == key("a") != key("b")


@pytest.mark.parametrize("empty_database", ["postgres"], indirect=True)
def test_postgres_compresses_with_lz4_if_it_can_also_after_a_rollback(empty_database):
    with Database.open(empty_database) as database:
        with pytest.raises(KeyError), database.transaction():
            raise KeyError
        with database.transaction() as connection:
            method, methods = connection.exec_driver_sql(
                "SELECT setting, enumvals FROM pg_settings WHERE name = 'default_toast_compression'"
            ).one()
    assert method == ("lz4" if "lz4" in methods else "pglz")
