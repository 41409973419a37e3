"""The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose.

aiohttp's `trust_env` would look them up in a thread for every request, and take a password from `.netrc` too.
"""

from ipaddress import ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass


def proxy_for(url: str) -> str | None:
    server = urlsplit(url)
    proxy = getproxies().get(server.scheme)
    if not proxy or _is_this_machine(server.hostname or "") or proxy_bypass(server.netloc):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    if not proxy.startswith(("http://", "https://")):
        raise ValueError(f"{server.scheme.upper()}_PROXY must begin with http:// or https://")
    return proxy


def _is_this_machine(host: str) -> bool:
    """To a proxy, such a name would mean the proxy's own machine."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
