"""What a database holds of games that this server lacks. It is kept, and left alone."""

from collections.abc import Collection, Iterable
from pathlib import Path

from sqlalchemy import Connection, select

from parlour.storage.schema import absent_lines
from parlour.storage.tables import DELETED, matches


def absent_games(connection: Connection, game_migrations: Iterable[Path], names: Collection[str]) -> list[str]:
    """Those that have matches or migrations here, and are not among `names`."""
    with_matches = set(connection.scalars(select(matches.c.game).distinct())) - {*names, DELETED}
    return sorted(with_matches | set(absent_lines(connection, game_migrations)))
