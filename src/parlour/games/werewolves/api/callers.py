"""Who is calling."""

import base64
from datetime import timedelta
from typing import Final

import jwt

from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.records import Account, find_account
from parlour.web import Call

TOKEN_LIFETIME: Final = timedelta(days=90)


def token_for(call: Call, account_id: str, password_resets: int = 0) -> str:
    resets = {"resets": str(password_resets)} if password_resets else {}
    return call.credentials.sign({"userId": account_id, **resets}, TOKEN_LIFETIME)


async def user(call: Call) -> Account:
    scheme, token = call.authorization
    if scheme != "bearer":
        raise Denial("UNAUTHORIZED", "Sign in, and send the token as `Authorization: Bearer <token>`.")
    try:
        claims = call.credentials.verify(token)
    except jwt.ExpiredSignatureError:
        raise Denial("UNAUTHORIZED", "The token has expired: sign in again.") from None
    except jwt.InvalidTokenError:
        if not _is_a_jwt(token):
            raise Denial("BAD_TOKEN", "The bearer token is not a JWT.") from None
        raise Denial("UNAUTHORIZED", "The token was not signed by this server.") from None
    account = await call.referee.look_up(find_account, str(claims.get("userId")))
    if account is None:
        raise Denial("UNAUTHORIZED", "The token's account does not exist.")
    if int(claims.get("resets", 0)) < account.password_resets:
        raise Denial("UNAUTHORIZED", "The account's password has been reset: sign in again.")
    return account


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


def _is_a_jwt(token: str) -> bool:
    """Whatever its signature holds: a damaged one makes a forgery, not another kind of token."""
    try:
        jwt.decode(token.rpartition(".")[0] + ".", options={"verify_signature": False})
    except jwt.InvalidTokenError:
        return False
    return True


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text).decode()
    except ValueError:
        return ""
