"""What browsers are told with every page and file."""

from typing import Final

SECURITY_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # an address can hold a game's id
    "X-Content-Type-Options": "nosniff",
}
