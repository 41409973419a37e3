"""A backup is a SQLite database, whichever kind it was taken from. So the server's own migrations keep it readable."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from alembic.runtime.migration import MigrationContext
from sqlalchemy import Connection, MetaData, Table, delete, func, insert, inspect, literal, select, table
from sqlalchemy.exc import DBAPIError

from parlour.settings import CannotStart
from parlour.storage.errors import first_line
from parlour.storage.existing import open_existing
from parlour.storage.folder import DataFolder
from parlour.storage.postgres import NODE_IS_UP, postgres_engine, postgres_url, set_up_alone
from parlour.storage.schema import absent_lines, migrate
from parlour.storage.sqlite import WAIT_FOR_DISK, sqlite_engine
from parlour.storage.tables import matches, metadata, server_keys

# SQLite's application id, which tells a backup from a copy of a live file, whose last moves may be in its journal.
_MARK: Final = b"Parl"
_MARK_AT: Final = slice(68, 72)
_ROWS_AT_ONCE: Final = 200
_REVISIONS: Final = "alembic_version"
_ADMIN_KEY: Final = server_keys.c.name == "admin"


class BackupFailed(Exception):
    """Nothing was changed. The message is one line that tells the operator why."""


def back_up(folder: DataFolder, url: str | None, migrations: Sequence[Path], file: Path, *, overwrite: bool) -> int:
    """Write one snapshot to `file`, and return how many matches it has. Raises `BackupFailed` or `CannotStart`."""
    _check_destination(file, overwrite)
    with _explaining(f"write {file}"), _scratch_file(file.parent) as draft:
        with open_existing(url or folder.database) as source, _explaining(f"write {file}"):
            if url:
                _copy_from_postgres(source, draft, migrations)
            else:
                source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        count = _seal(draft, None if url else _made_admin_token(folder))
        _check_destination(file, overwrite)  # again, as it may have been a while
        draft.replace(file)
        _sync_folder(file.parent)
    return count


def restore(folder: DataFolder, url: str | None, migrations: Sequence[Path], file: Path) -> int:
    """Fill an empty database from `file`, and return how many matches it has. Raises as `back_up` does."""
    with _explaining(f"restore {file}"):
        if not _is_backup(file):
            raise BackupFailed(f"{file} is not a file that `parlour backup` wrote")
        folder.prepare()
        with _taken_while_empty(folder, url, migrations) as target, _upgraded(file, folder, migrations) as source:
            target.execute(delete(server_keys))  # a server that was only started has made its own
            _copy_rows(source, target, metadata.sorted_tables)
            admin_key = source.scalar(select(server_keys.c.secret).where(_ADMIN_KEY))
            if url:
                _continue_sequences(target)
            else:
                target.execute(delete(server_keys).where(_ADMIN_KEY))  # beside SQLite it has a file of its own
            count: int = source.execute(select(func.count()).select_from(matches)).scalar_one()
        if admin_key and not url:  # the folder may be a SQLite server's, and a node writes its own as it starts
            folder.keep_admin_token(admin_key.hex())
    return count


def _check_destination(file: Path, overwrite: bool) -> None:
    with _explaining(f"write {file}"):
        if file.exists() and not (file.is_file() and _is_backup(file)):
            raise BackupFailed(f"{file} exists and is not a backup: choose another name")
        if file.exists() and not overwrite:
            raise BackupFailed(f"{file} exists: choose another name, or add --overwrite")


def _is_backup(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(_MARK_AT.stop)[_MARK_AT] == _MARK


def _copy_from_postgres(source: Connection, draft: Path, migrations: Sequence[Path]) -> None:
    """In the source's own format, which is older than this release's just before an upgrade."""
    _require_every_game(source, migrations, "can't back up that database")
    with sqlite_engine(draft) as engine, engine.begin() as target:
        migrate(target, migrations, MigrationContext.configure(source).get_current_heads())
        as_it_was = MetaData()
        as_it_was.reflect(target, only=lambda name, _: name != _REVISIONS)
        _copy_rows(source, target, as_it_was.sorted_tables)


def _copy_rows(source: Connection, target: Connection, tables: Sequence[Table]) -> None:
    for one in tables:
        with source.execute(select(one).execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for some in rows.mappings().partitions():
                target.execute(insert(one), [dict(row) for row in some])


def _made_admin_token(folder: DataFolder) -> bytes | None:
    """The token that the server made, in the form that PostgreSQL keeps it in."""
    kept = folder.admin_token_file.read_bytes().strip() if folder.admin_token_file.exists() else b""
    return bytes.fromhex(kept.decode()) if re.fullmatch(rb"[0-9a-f]{64}", kept) else None


def _seal(draft: Path, admin_key: bytes | None) -> int:
    """Make it one file that needs no journal, mark it, and wait for the disk."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        database.executescript(f"PRAGMA journal_mode=DELETE; {WAIT_FOR_DISK}")
        if admin_key:
            database.execute("REPLACE INTO server_keys (name, secret) VALUES ('admin', ?)", (admin_key,))
        database.execute(f"PRAGMA application_id={int.from_bytes(_MARK)}")
        return int(database.execute("SELECT count(*) FROM matches").fetchone()[0])


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows can't open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _taken_while_empty(folder: DataFolder, url: str | None, migrations: Sequence[Path]) -> Iterator[Connection]:
    """One transaction, during which no server runs or starts."""
    opening = postgres_engine(postgres_url(url)) if url else sqlite_engine(folder.database)
    with opening as engine, engine.execution_options(writes=True).begin() as target:
        set_up_alone(target)
        if url and not target.scalar(select(func.pg_try_advisory_xact_lock(NODE_IS_UP))):
            raise BackupFailed("a Parlour server is using that database: stop all of its nodes first")
        for name in sorted(set(inspect(target).get_table_names()) - {_REVISIONS, server_keys.name}):
            if target.scalar(select(literal(1)).select_from(table(name)).limit(1)):
                raise BackupFailed(f"that database has data (in {name}): restore into a new --data or --database")
        migrate(target, migrations)
        yield target


@contextmanager
def _upgraded(file: Path, folder: DataFolder, migrations: Sequence[Path]) -> Iterator[Connection]:
    """A copy in this release's format. The backup itself is only read."""
    with _scratch_file(folder.path) as copy:
        shutil.copyfile(file, copy)
        try:
            with closing(sqlite3.connect(copy)) as database:
                verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise BackupFailed(f"{file} is damaged: {verdict.splitlines()[-1]}")
        with sqlite_engine(copy) as engine, engine.begin() as source:
            try:
                migrate(source, migrations)
            except CannotStart as error:
                raise BackupFailed(f"can't restore {file}: {error}") from error
            _require_every_game(source, migrations, f"can't restore {file}")
            yield source


def _require_every_game(source: Connection, migrations: Sequence[Path], failure: str) -> None:
    """Any game's matches can be copied, but its own tables can be made only by its migrations."""
    if absent := absent_lines(source, migrations):
        names = ", ".join(absent)
        raise BackupFailed(f"{failure}: it has tables of a game that this Parlour lacks ({names}): use one that has it")


def _continue_sequences(target: Connection) -> None:
    for one in metadata.sorted_tables:
        if (column := one.autoincrement_column) is not None:
            target.execute(select(func.setval(func.pg_get_serial_sequence(one.name, column.name), func.max(column))))


@contextmanager
def _scratch_file(near: Path) -> Iterator[Path]:
    """Not in the system's temporary folder, which may be memory, and from which a rename is not one step."""
    with tempfile.TemporaryDirectory(prefix=".parlour-", dir=near) as scratch:
        file = Path(scratch, "scratch.db").absolute()
        file.touch(mode=0o600)
        yield file


@contextmanager
def _explaining(attempt: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise BackupFailed(f"can't {attempt}: {first_line(error)}") from error
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"can't {attempt}: {getattr(error, 'strerror', None) or error}") from error
