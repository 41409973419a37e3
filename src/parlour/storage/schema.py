"""Brings a database up to this release. The core and each game have their own line of Alembic revisions.

A revision is called `<line>_<number>`. Alembic records a revision in place of one that it `depends_on`, so a game that
a server may lack must not depend on a revision that no other line does: without the game, that would seem unapplied.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, column, delete, insert, table

from parlour.settings import CannotStart

_MIGRATIONS = Path(__file__).parent / "migrations"
_REVISIONS = table("alembic_version", column("version_num"))


def migrate(connection: Connection, game_migrations: Iterable[Path], up_to: Sequence[str] = ("heads",)) -> None:
    """Apply every revision that the database lacks, all or nothing, in the connection's transaction."""
    config = _config(connection, game_migrations)
    known, stored = _known(config), _stored(connection)
    absent = _of_other_lines(stored, known)
    if unknown := {*stored, *up_to} - known - absent - {"heads"}:
        raise CannotStart(
            f"the database is from a newer release of Parlour (it has revision {min(unknown)}): upgrade Parlour"
        )
    # Alembic stops at a revision that it has no script for, so those are out of its sight meanwhile.
    for revision in absent:
        connection.execute(delete(_REVISIONS).where(_REVISIONS.c.version_num == revision))
    for revision in up_to:
        command.upgrade(config, revision)
    for revision in absent:
        connection.execute(insert(_REVISIONS).values(version_num=revision))


def absent_lines(connection: Connection, game_migrations: Iterable[Path]) -> list[str]:
    """The games that have migrated this database, and of whose revisions this server has none."""
    known = _known(_config(connection, game_migrations))
    return sorted(map(_line_of, _of_other_lines(_stored(connection), known)))


def _config(connection: Connection, game_migrations: Iterable[Path]) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", _option(_MIGRATIONS))
    config.set_main_option("version_locations", _option(_MIGRATIONS / "versions", *game_migrations))
    return config


def _known(config: Config) -> set[str]:
    return {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}


def _stored(connection: Connection) -> set[str]:
    return set(MigrationContext.configure(connection).get_current_heads())


def _of_other_lines(revisions: set[str], known: set[str]) -> set[str]:
    lines = set(map(_line_of, known))
    return {revision for revision in revisions if _line_of(revision) not in lines}


def _line_of(revision: str) -> str:
    return revision.rsplit("_", 1)[0]


def _option(*folders: Path) -> str:
    return "\n".join(map(str, folders)).replace("%", "%%")
