"""Who is calling."""

import base64
from collections.abc import Awaitable
from typing import Final, TypeVar

from parlour.accounts import ACCOUNT, Account
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.web import Call, Problem

T = TypeVar("T")

_TYPES_OF_CODES: Final = {
    "bad-token": "BAD_TOKEN",
    "bad-credentials": "BAD_CREDENTIALS",
    "email-taken": "EMAIL_EXISTS",
    "not-a-guest": "BAD_REQUEST",
}


async def with_own_errors(asked: Awaitable[T]) -> T:
    """Gives what accounts refuse the type and the status that it has in this API."""
    try:
        return await asked
    except Problem as problem:
        if kind := _TYPES_OF_CODES.get(problem.code):
            raise Denial(kind, problem.cause) from None
        raise


async def user(call: Call) -> Account:
    return await with_own_errors(ACCOUNT.identify(call))


async def user_or_admin(call: Call) -> Account | None:
    """None for the admin, who has no account."""
    scheme, secret = call.authorization
    if scheme != "basic":
        return await user(call)
    name, _, token = _from_base64(secret).partition(":")
    if name != "admin" or not call.is_admin(token):
        raise Denial("UNAUTHORIZED", "The admin's user name or token is wrong.")
    return None


async def admin(call: Call) -> None:
    if not call.authorization[0] or await user_or_admin(call) is not None:
        raise Denial("UNAUTHORIZED", "This route is for the admin, with HTTP Basic credentials.")


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text).decode()
    except ValueError:
        return ""
