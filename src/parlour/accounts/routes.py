"""The routes of accounts."""

from msgspec import Struct

from parlour.accounts.callers import token_for
from parlour.accounts.records import add_guest, new_account_id
from parlour.referee import Transaction
from parlour.web import Call, Response, json_reply
from parlour.web.http.rate_limits import per_minute
from parlour.web.http.strict_api import ANYONE, StrictApi

SIGN_UPS = per_minute(1_200, "sign-ups")

api = StrictApi(
    title="Accounts",
    description="One account serves every game. A guest has one without signing up.",
    rate_limit=per_minute(60_000, "account calls"),
)


class AccountToken(Struct):
    token: str


@api.guarded("POST", "/guests", ANYONE, answers={200: AccountToken})
async def become_guest(call: Call, _caller: None) -> Response:
    """Get an account without signing up.

    Its token is good for every game, and is the only way in until the account has an email and a password.
    """
    return await new_guest(call)


async def new_guest(call: Call) -> Response:
    call.limiter.spend(SIGN_UPS, call.address)
    account_id = new_account_id()
    reply = json_reply(AccountToken(token_for(call, account_id)))

    def work(transaction: Transaction) -> Response:
        add_guest(transaction, account_id)
        return reply

    return await call.change(work)
