"""Whether the database takes writes."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import Final

from sqlalchemy import delete, insert

from parlour.referee.transaction import Transaction
from parlour.storage import StorageUnavailable
from parlour.storage.tables import server_keys

logger = logging.getLogger(__name__)

# More than a move needs, or a disk with room for a page or two would pass.
_TRIAL_BYTES: Final = 256 * 1024
_LOG_EVERY_SECONDS: Final = 10


class WriteHealth:
    """In doubt at start-up and after a failed commit, until a trial write works. Otherwise a check costs nothing."""

    def __init__(self, run: Callable[[Callable[[Transaction], None]], Awaitable[None]]) -> None:
        self._run = run
        self._is_in_doubt = True
        self._trying = asyncio.Lock()
        self._logged_at = -math.inf

    def failed(self, error: StorageUnavailable) -> None:
        self._is_in_doubt = True
        if time.monotonic() - self._logged_at >= _LOG_EVERY_SECONDS:  # clocks try again several times a second
            self._logged_at = time.monotonic()
            logger.error("The database is unavailable: %s", error)

    async def check(self) -> None:
        """Raises `StorageUnavailable`."""
        async with self._trying:
            if self._is_in_doubt:
                try:
                    await self._run(_write_and_delete)
                except Exception as error:  # whatever the cause, a move would fail too
                    unavailable = StorageUnavailable(f"a trial write failed with {type(error).__name__}")
                    self.failed(unavailable)
                    raise unavailable from error
                self._is_in_doubt = False


def _write_and_delete(transaction: Transaction) -> None:
    name = f"trial {secrets.token_hex(8)}"
    transaction.query(insert(server_keys).values(name=name, secret=secrets.token_bytes(_TRIAL_BYTES)))
    transaction.query(delete(server_keys).where(server_keys.c.name == name))
