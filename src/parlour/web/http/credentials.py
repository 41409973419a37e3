"""The admin token, signed tokens and passwords."""

import asyncio
import hashlib
import hmac
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import lru_cache
from typing import Any

import jwt
from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from parlour.core import Chance

RENEWED_TOKEN = "Renewed-Token"

# OWASP's first choice for argon2id. Two threads bound the memory that a rush of sign-ins can take.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_HASHING = ThreadPoolExecutor(2, "parlour-passwords")


class Credentials:
    def __init__(self, admin_token: str, signing_key: bytes) -> None:
        self._admin_digest = token_digest(admin_token)
        self._signing_key = signing_key

    def is_admin(self, token: str) -> bool:
        return hmac.compare_digest(token_digest(token), self._admin_digest)

    def chance(self, name: str) -> Chance:
        """Secret luck that belongs to no match, and is the same on every node and after a restart."""
        return Chance(hmac.digest(self._signing_key, f"chance for {name}".encode(), "sha256"))

    def derive(self, salt: bytes) -> str:
        """64 hex digits that can be worked out again, but only with both the database's key and the admin token."""
        return hmac.new(self._signing_key, self._admin_digest + salt, "sha256").hexdigest()

    def sign(self, claims: dict[str, str], lifetime: timedelta) -> str:
        now = int(time.time())
        return jwt.encode(
            {**claims, "iat": now, "exp": now + int(lifetime.total_seconds())}, self._signing_key, "HS256"
        )

    def verify(self, token: str) -> dict[str, Any]:
        """The claims of a token that this server signed. Raises PyJWT's `InvalidTokenError` and its kinds."""
        claims = _claims_of(token, self._signing_key)
        if claims["exp"] <= time.time():
            raise jwt.ExpiredSignatureError
        return claims


@lru_cache(maxsize=4096)
def _claims_of(token: str, key: bytes) -> dict[str, Any]:
    """Remembered, since checking a token costs as much as making a move."""
    # A token from the future is no forgery: another node's clock is ahead, or this one's was set back.
    return jwt.decode(token, key, ["HS256"], options={"require": ["exp"], "verify_iat": False})


def token_digest(token: str) -> bytes:
    """What is stored of a long random token, which unlike a password needs no slow hash."""
    return hashlib.sha256(token.encode()).digest()


async def hash_password(password: str) -> str:
    return await asyncio.get_running_loop().run_in_executor(_HASHING, _HASHER.hash, password)


async def password_matches(stored_hash: str | None, password: str) -> bool:
    """Takes as long without a hash as with one, so the time doesn't tell whether an account exists."""
    if stored_hash is None:
        await hash_password(password)
        return False
    try:
        return await asyncio.get_running_loop().run_in_executor(_HASHING, _HASHER.verify, stored_hash, password)
    except VerifyMismatchError:
        return False
