"""What an account's token says. It names one sign-in, and so do all its renewals."""

import secrets
import time
from datetime import timedelta
from typing import Final, NamedTuple

import jwt

from parlour.web import Problem
from parlour.web.http.credentials import Credentials

_LIFETIME: Final = timedelta(days=90)
_RENEWED_AFTER: Final = timedelta(days=1)
_LASTING_LIFETIME: Final = timedelta(days=3650)


class Claims(NamedTuple):
    account_id: str
    sign_in: str
    password_resets: int
    expires_at: float
    names_sign_in: bool
    is_lasting: bool
    """Its account is made whenever it is used and there is none."""


def new_token(credentials: Credentials, account_id: str, password_resets: int = 0, sign_in: str = "") -> str:
    claims = {"userId": account_id, "signIn": sign_in or secrets.token_hex(8)}
    return credentials.sign(claims | ({"resets": str(password_resets)} if password_resets else {}), _LIFETIME)


def lasting_token(credentials: Credentials, account_id: str) -> str:
    """For a guest whose client was promised ten years, and takes up no renewal."""
    return credentials.sign({"guestId": account_id}, _LASTING_LIFETIME)


def renewal(credentials: Credentials, claims: Claims) -> str | None:
    """A token for the same sign-in, if it would last a day longer."""
    if claims.expires_at - time.time() > (_LIFETIME - _RENEWED_AFTER).total_seconds():
        return None
    return new_token(credentials, claims.account_id, claims.password_resets, claims.sign_in)


def read_token(credentials: Credentials, token: str) -> Claims:
    try:
        said = credentials.verify(token)
    except jwt.ExpiredSignatureError:
        raise Problem(401, "The token has expired: sign in again.") from None
    except jwt.InvalidTokenError:
        if not _is_a_jwt(token):
            raise Problem(401, "The bearer token is not a JWT.", code="bad-token") from None
        raise Problem(401, "The token was not signed by this server.") from None
    return Claims(
        account_id=str(said.get("userId") or said.get("guestId")),
        sign_in=str(said.get("signIn") or said["iat"]),  # the tokens of release 0.1.0 differ only in their time
        password_resets=int(said.get("resets", 0)),
        expires_at=said["exp"],
        names_sign_in="signIn" in said,
        is_lasting="guestId" in said,
    )


def _is_a_jwt(token: str) -> bool:
    """Whatever its signature holds: a damaged one makes a forgery, not another kind of token."""
    try:
        jwt.decode(token.rpartition(".")[0] + ".", options={"verify_signature": False})
    except jwt.InvalidTokenError:
        return False
    return True
