"""What an operator can set. Each field is a flag of `parlour serve` and a `PARLOUR_*` variable."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    data: Path
    database: str | None = field(default=None, repr=False)
    workers: int = 1
    host: str = "127.0.0.1"
    port: int = 8000
    lan: bool = False
    admin_token: str | None = field(default=None, repr=False)
    rate_limits: bool = True
    access_log: bool = False
    trusted_proxies: tuple[str, ...] = ()
    public_url: str | None = None
    guest_days: int = 30
    ctc_team_size: int = 20
    game: tuple[Path, ...] = ()


class CannotStart(Exception):
    """The server can't run as it is set up. The message is one line that tells the operator why."""
