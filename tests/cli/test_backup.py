import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import pytest
from click.testing import CliRunner
from sqlalchemy import inspect

from parlour.app import MIGRATIONS
from parlour.cli import main
from parlour.storage import Database
from parlour.storage.postgres import postgres_engine, postgres_url
from tests.releases.checks import continue_everything, read_everything
from tests.releases.make import play_games
from tests.support.callers import new_game_master, new_team, ok
from tests.support.postgres import shared_postgres
from tests.support.servers import eventually, http_client, running_server


def parlour(*arguments, data, database=None):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)], env={"PARLOUR_DATABASE": database})


def succeeds(*arguments, **place):
    result = parlour(*arguments, **place)
    assert result.exit_code == 0, (result.output, result.exception)
    return result.output


def refusal(*arguments, **place):
    result = parlour(*arguments, **place)
    assert (result.exit_code, result.output.count("\n")) == (1, 1), (result.output, result.exception)
    return result.output


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    return {
        "data": tmp_path / "data",
        "database": shared_postgres().new_database() if request.param == "postgres" else None,
    }


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A folder with one game, a backup of it, and the admin token that its server made."""
    data = tmp_path_factory.mktemp("small")
    with running_server(data, database=None, admin_token=None) as server, http_client(server.url) as http:
        ok(http.post("/minesweepers/"))
    assert "Saved 1 match to" in succeeds("backup", data / "backup", data=data)
    return data


@pytest.fixture
def backup(small, tmp_path):
    (tmp_path / "backup").write_bytes((small / "backup").read_bytes())
    return tmp_path / "backup"


def test_games_go_from_sqlite_to_postgres_and_back(tmp_path):
    first, last = ({"data": tmp_path / name, "database": None} for name in ("first", "last"))
    postgres = {"data": tmp_path / "node", "database": shared_postgres().new_database()}
    with running_server(**first) as server, http_client(server.url) as http:
        notes = play_games(server, http)
        succeeds("backup", tmp_path / "there", **first)
    succeeds("restore", tmp_path / "there", **postgres)
    with running_server(**postgres) as server, http_client(server.url) as http:
        read_everything(http, notes)
        succeeds("backup", tmp_path / "back", **postgres)
        # Each of these takes the next number of a sequence.
        ok(http.post("/minesweepers/"))
        new_game_master(http)
        new_team(http, 1)
    succeeds("restore", tmp_path / "back", **last)
    with running_server(**last) as server, http_client(server.url) as http:
        read_everything(http, notes)
        continue_everything(http, notes)
    assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("there", "back")} == {0o600}
    assert sorted(file.name for file in tmp_path.iterdir()) == ["back", "first", "last", "node", "there"]


def test_a_backup_among_moves_is_one_snapshot_and_a_restore_is_refused_there(place, tmp_path):
    def keep_moving():
        for number in count():
            ok(http.post(f"{game}/minefield/0/0/mark?field=false{'&question' * (number % 2)}"))
            moves.append(number)
            if done.is_set():
                return

    file, done, moves = tmp_path / "backup", Event(), []
    with running_server(**place) as server, http_client(server.url) as http, ThreadPoolExecutor(1) as pool:
        game = "/minesweepers/" + ok(http.post("/minesweepers/"))["id"]
        moving = pool.submit(keep_moving)
        try:
            eventually(lambda: moves)
            acknowledged = len(moves)
            succeeds("backup", file, **place)
        finally:
            done.set()
        moving.result()
        assert "server is using" in refusal("restore", file, **place)
    [(version, logged)] = sql(file, "SELECT version, (SELECT count(*) FROM log) FROM matches")
    assert version == logged > acknowledged
    assert "has data" in refusal("restore", file, **place)


def test_a_server_that_was_only_started_gives_way_to_the_backup_and_its_admin_token(place, small):
    with running_server(**place, admin_token=None):
        pass
    assert "Restored 1 match" in succeeds("restore", small / "backup", **place)
    with running_server(**place, admin_token=None) as server:
        assert server.application.services.credentials.is_admin((small / "admin-token").read_text().strip())


def test_a_restore_into_postgres_leaves_the_admin_token_of_the_folder_alone(small, tmp_path):
    (tmp_path / "admin-token").write_text("another server's")
    succeeds("restore", small / "backup", data=tmp_path, database=shared_postgres().new_database())
    assert (tmp_path / "admin-token").read_text() == "another server's"


def test_a_backup_overwrites_only_a_backup_and_only_when_asked(small, backup):
    before = backup.stat().st_ino
    assert "--overwrite" in refusal("backup", backup, data=small)
    assert "is not a backup" in refusal("backup", small / "parlour.db", "--overwrite", data=small)
    assert backup.stat().st_ino == before
    succeeds("backup", backup, "--overwrite", data=small)
    assert backup.stat().st_ino != before


def test_a_backup_that_fails_leaves_nothing(place, small, tmp_path):
    assert "no Parlour database" in refusal("backup", tmp_path / "file", **place)
    assert "No such file or directory" in refusal("backup", tmp_path / "nowhere" / "file", data=small)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_text("Dear diary"), "not a file that `parlour backup` wrote"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
        (lambda file: sql(file, "INSERT INTO alembic_version VALUES ('core_99')"), "newer release"),
    ],
)
def test_a_file_that_will_not_do_is_refused(backup, tmp_path, spoil, cause):
    spoil(backup)
    assert cause in refusal("restore", backup, data=tmp_path / "data")


def test_a_restore_that_fails_halfway_leaves_the_database_empty(place, small, backup):
    sql(backup, "INSERT INTO minesweeper_watches VALUES ('watch', 'of no match')")
    assert "foreign key" in refusal("restore", backup, **place).lower()
    if place["database"]:
        with postgres_engine(postgres_url(place["database"])) as engine:
            assert inspect(engine).get_table_names() == []
    succeeds("restore", small / "backup", **place)


def test_an_older_database_is_saved_as_it_is_and_upgraded_by_the_restore(place, tmp_path):
    place["data"].mkdir()
    with Database.open(place["database"] or place["data"] / "parlour.db", MIGRATIONS[:1]) as older:
        key = older.server_key("jwt")
    succeeds("backup", tmp_path / "old", **place)
    succeeds("restore", tmp_path / "old", data=tmp_path / "new")
    scores = "SELECT count(*) FROM sqlite_master WHERE name = 'minesweeper_scores'"
    assert (sql(tmp_path / "old", scores), sql(tmp_path / "new/parlour.db", scores)) == ([(0,)], [(1,)])
    assert sql(tmp_path / "new/parlour.db", "SELECT secret FROM server_keys") == [(key,)]
