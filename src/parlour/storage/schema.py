"""Brings a database up to this release. The core and each game have their own line of Alembic revisions."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from parlour.settings import CannotStart

_MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(connection: Connection, game_migrations: Iterable[Path], up_to: Sequence[str] = ("heads",)) -> None:
    """Apply every revision that the database lacks, all or nothing, in the connection's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("path_separator", "newline")
    config.set_main_option("script_location", _option(_MIGRATIONS))
    config.set_main_option("version_locations", _option(_MIGRATIONS / "versions", *game_migrations))

    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if unknown := {*MigrationContext.configure(connection).get_current_heads(), *up_to} - known - {"heads"}:
        raise CannotStart(
            f"the database is from a newer release of Parlour (it has revision {min(unknown)}): upgrade Parlour"
        )
    for revision in up_to:
        command.upgrade(config, revision)


def _option(*folders: Path) -> str:
    return "\n".join(map(str, folders)).replace("%", "%%")
