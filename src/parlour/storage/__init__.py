"""Tables, migrations and the group-commit writer. Nothing here knows a game."""

from parlour.storage.database import Database
from parlour.storage.errors import StorageUnavailable
from parlour.storage.tables import metadata

__all__ = ["Database", "StorageUnavailable", "metadata"]
