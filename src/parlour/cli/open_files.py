"""The limit on open files. Every connection is one, and past the limit new ones are reset without a word."""

import logging
import sys
from contextlib import suppress
from typing import Final

logger = logging.getLogger(__name__)

_WANTED: Final = 65_536
_ENOUGH: Final = 8_192  # twice the streams that one address may have
_ALWAYS_ALLOWED_ON_MACOS: Final = 10_240


def raise_open_files_limit() -> None:
    """For this process and the workers that it starts afterwards."""
    if sys.platform == "win32":  # it has no such limit
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return
    # macOS reports no hard limit, but refuses more than a maximum of its own.
    for step in (_ALWAYS_ALLOWED_ON_MACOS, _WANTED):
        limit = max(soft, step if hard == resource.RLIM_INFINITY else min(step, hard))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            soft = limit
    if soft < _ENOUGH:
        logger.warning(
            "The system allows only %d open files, and each connection takes one. For more callers, raise the hard"
            " limit to %d or more: ulimit -Hn, or LimitNOFILE in systemd",
            soft,
            _ENOUGH,
        )
