"""The routes of accounts."""

from functools import partial

from msgspec import UNSET, Struct, UnsetType

from parlour.accounts import signing_in
from parlour.accounts.callers import ACCOUNT
from parlour.accounts.records import Account, end_sign_in, owns_a_match
from parlour.accounts.signing_in import AccountToken, EmailAndPassword
from parlour.accounts.tokens import read_token
from parlour.web import Call, Response, json_reply
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.replies import empty_reply
from parlour.web.http.strict_api import ANYONE, StrictApi

api = StrictApi(
    title="Accounts",
    description="One account serves every game. A token that is a day old gets a fresh one in `Renewed-Token`.",
    rate_limit=per_minute(60_000, "account calls"),
)

_with_a_password = partial(
    api.guarded, "POST", body=EmailAndPassword, example={"email": "cleo@example.org", "password": "a long password"}
)


class OwnAccount(Struct, rename="camel"):
    """A guest has no `email`."""

    has_games: bool
    email: str | UnsetType = UNSET


@api.guarded("POST", "/guests", ANYONE, answers={200: AccountToken})
async def become_guest(call: Call, _caller: None) -> Response:
    """Get an account without signing up.

    Its token is good for every game, and is the only way in until the account has an email and a password.
    """
    return await signing_in.new_guest(call)


@api.guarded("GET", "/account", ACCOUNT, answers={200: OwnAccount})
async def read_account(call: Call, account: Account) -> Response:
    """Read your account."""
    return json_reply(OwnAccount(await _has_games(call, account), account.email or UNSET))


@_with_a_password("/account/sign-up", ACCOUNT, answers={200: OwnAccount}, errors=(409,))
async def sign_up(call: Call, guest: Account) -> Response:
    """Give your guest account an email and a password. It keeps its games and its token."""
    has_games = await _has_games(call, guest)
    return await signing_in.sign_up(call, guest, lambda account: OwnAccount(has_games, account.email or UNSET))


@_with_a_password("/account/sign-in", ANYONE, idempotent=False, answers={200: AccountToken}, errors=(401,))
async def sign_in(call: Call, _caller: None) -> Response:
    """Get a token for an email and a password."""
    return await signing_in.sign_in(call)


@api.guarded("POST", "/account/sign-out", ACCOUNT, idempotent=False, answers={204: None})
async def sign_out(call: Call, account: Account) -> Response:
    """End this token and its renewals. Your other devices stay signed in."""
    claims = read_token(call.credentials, call.authorization[1])
    await call.referee.run(partial(end_sign_in, account=account, sign_in=claims.sign_in))
    return empty_reply()


async def _has_games(call: Call, account: Account) -> bool:
    return await call.referee.read(partial(owns_a_match, account_id=account.id))
