"""The ways to get an account or a token, whichever API asks."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from parlour.accounts.records import Account, add_guest, find_password, new_account_id, register
from parlour.accounts.tokens import new_token
from parlour.referee import Transaction
from parlour.web import Call, Problem, Response, json_reply
from parlour.web.http.credentials import hash_password, password_matches
from parlour.web.http.rate_limits import per_minute

SIGN_UPS = per_minute(1_200, "sign-ups")
FAILED_SIGN_INS = per_minute(1_000, "failed sign-ins")
FAILED_SIGN_INS_TO_ONE_ACCOUNT = per_minute(50, "failed sign-ins to this account")

_WORD = "[A-Za-z0-9\u00c0-\ud7ff!#$%&'*+/=?^_`{|}~-]+"
_LABEL = "[A-Za-z0-9\u00c0-\ud7ff-]+"
_EMAIL = rf"^{_WORD}(\.{_WORD})*@{_LABEL}(\.{_LABEL})+$"
Password = Annotated[str, Meta(pattern=r"^[^\x00]*$", min_length=5, max_length=50)]


class EmailAndPassword(Struct, frozen=True):
    email: Annotated[str, Meta(pattern=_EMAIL, max_length=50, examples=["ana@example.org"])]
    password: Password

    def __post_init__(self) -> None:
        if not self.email.isprintable():
            raise ValueError("`email` holds a character that can't be printed")


class AccountToken(Struct):
    token: str


async def new_guest(call: Call) -> Response:
    call.limiter.spend(SIGN_UPS, call.address)
    account_id = new_account_id()
    reply = json_reply(AccountToken(new_token(call.credentials, account_id)))

    def work(transaction: Transaction) -> Response:
        add_guest(transaction, account_id)
        return reply

    return await call.change(work)


async def sign_up(call: Call, guest: Account | None, shown: Callable[[Account], object]) -> Response:
    """Give the body's email and password to the guest, or to a new account."""
    asked = call.body(EmailAndPassword)
    call.limiter.spend(SIGN_UPS, call.address)
    password_hash = await hash_password(asked.password)

    def work(transaction: Transaction) -> Response:
        account = guest or add_guest(transaction, new_account_id())
        return json_reply(shown(register(transaction, account, asked.email, password_hash)))

    return await call.change(work, without_secrets=asked.email.encode())


async def sign_in(call: Call) -> Response:
    asked = call.body(EmailAndPassword)
    # By address as well as account, so that a stranger can't lock its owner out.
    call.limiter.spend(FAILED_SIGN_INS_TO_ONE_ACCOUNT, call.address, asked.email.lower())
    call.limiter.spend(FAILED_SIGN_INS, call.address)
    found = await call.referee.read(lambda connection: find_password(connection, asked.email))
    account_id, password_hash, password_resets = found or ("", None, 0)
    if not await password_matches(password_hash, asked.password):
        raise Problem(401, "No account has this email address and password.", code="bad-credentials")
    call.limiter.refund(FAILED_SIGN_INS_TO_ONE_ACCOUNT, call.address, asked.email.lower())
    call.limiter.refund(FAILED_SIGN_INS, call.address)
    return json_reply(AccountToken(new_token(call.credentials, account_id, password_resets)))
