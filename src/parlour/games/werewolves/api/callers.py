"""Who is calling."""

import base64

from parlour.accounts import ACCOUNT, Account
from parlour.accounts.callers import NOT_A_TOKEN
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.web import Call, Problem


async def user(call: Call) -> Account:
    try:
        return await ACCOUNT.identify(call)
    except Problem as problem:
        if problem.code == NOT_A_TOKEN:
            raise Denial("BAD_TOKEN", problem.cause) from None
        raise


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
