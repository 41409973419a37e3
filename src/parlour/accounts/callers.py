"""Whose account is calling."""

from contextlib import suppress
from functools import partial
from typing import Final

from parlour.accounts.records import Account, ensure_guest, find_sign_in, mark_used
from parlour.accounts.tokens import Claims, read_token, renewal
from parlour.referee import current_time
from parlour.storage import StorageUnavailable
from parlour.web import Call, Problem
from parlour.web.http.credentials import RENEWED_TOKEN
from parlour.web.http.strict_api import Guard

_USE_IS_NOTED_EVERY_MS: Final = 3_600_000


async def _identify(call: Call) -> Account:
    if call.authorization[0] != "bearer":
        raise Problem(401, "Sign in, and send the token as `Authorization: Bearer <token>`.")
    return await token_holder(call)


ACCOUNT: Final = Guard(_identify, "account", "The token of a guest, or of someone who has signed in.")


async def token_holder(call: Call) -> Account:
    """Whatever the header's scheme. Using a token renews it, and keeps its guest from expiring."""
    claims = read_token(call.credentials, call.authorization[1])
    account = await _account(call, claims)
    if claims.names_sign_in:  # the answers that 0.1.0 kept for retries go by the token itself
        call.sign_in = f"{account.id} {claims.sign_in}"
    if renewed := renewal(call.credentials, claims):
        call.reply_headers[RENEWED_TOKEN] = renewed
    if account.email is None and current_time() - account.used_at >= _USE_IS_NOTED_EVERY_MS:
        with suppress(StorageUnavailable):  # games can be read on a full disk
            await call.referee.run(partial(mark_used, account=account))
    return account


async def _account(call: Call, claims: Claims) -> Account:
    account, has_ended = await call.referee.look_up(find_sign_in, claims.account_id, claims.sign_in)
    if account is None and claims.is_lasting:
        await call.referee.run(partial(ensure_guest, account_id=claims.account_id))
        account, has_ended = await call.referee.read(lambda one: find_sign_in(one, claims.account_id, claims.sign_in))
    if account is None:
        raise Problem(401, "The token's account does not exist.")
    if claims.password_resets < account.password_resets:
        raise Problem(401, "The account's password has been reset: sign in again.")
    if has_ended:
        raise Problem(401, "This token has been signed out: sign in again.")
    return account
