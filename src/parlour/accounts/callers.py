"""Tokens, and whose they are."""

from datetime import timedelta
from typing import Final

import jwt

from parlour.accounts.records import Account, find_account
from parlour.web import Call, Problem
from parlour.web.http.strict_api import Guard

NOT_A_TOKEN: Final = "bad-token"
TOKEN_LIFETIME: Final = timedelta(days=90)


def token_for(call: Call, account_id: str, password_resets: int = 0) -> str:
    resets = {"resets": str(password_resets)} if password_resets else {}
    return call.credentials.sign({"userId": account_id, **resets}, TOKEN_LIFETIME)


async def identify(call: Call) -> Account:
    scheme, token = call.authorization
    if scheme != "bearer":
        raise Problem(401, "Sign in, and send the token as `Authorization: Bearer <token>`.")
    try:
        claims = call.credentials.verify(token)
    except jwt.ExpiredSignatureError:
        raise Problem(401, "The token has expired: sign in again.") from None
    except jwt.InvalidTokenError:
        if not _is_a_jwt(token):
            raise Problem(401, "The bearer token is not a JWT.", code=NOT_A_TOKEN) from None
        raise Problem(401, "The token was not signed by this server.") from None
    account = await call.referee.look_up(find_account, str(claims.get("userId")))
    if account is None:
        raise Problem(401, "The token's account does not exist.")
    if int(claims.get("resets", 0)) < account.password_resets:
        raise Problem(401, "The account's password has been reset: sign in again.")
    return account


ACCOUNT: Final = Guard(identify, "account", "The token of a guest, or of someone who has signed in.")


def _is_a_jwt(token: str) -> bool:
    """Whatever its signature holds: a damaged one makes a forgery, not another kind of token."""
    try:
        jwt.decode(token.rpartition(".")[0] + ".", options={"verify_signature": False})
    except jwt.InvalidTokenError:
        return False
    return True
