"""Reads the settings that describe a reverse proxy."""

from ipaddress import ip_network
from urllib.parse import urlsplit


def proxy_networks(given: str | tuple[str, ...]) -> tuple[str, ...]:
    """uvicorn would take a mistyped address for a name that never matches, and say nothing."""
    names = given.replace(",", " ").split() if isinstance(given, str) else given
    return tuple(str(ip_network(name)) for name in names)


def site_url(given: str) -> str:
    url = urlsplit(given)
    site = f"{url.scheme}://{url.netloc}"
    is_plain = given.removesuffix("/") == site and not set(site) & set("@ ")
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or not is_plain:
        raise ValueError("it must look like https://games.example.org, with no path")
    return site
