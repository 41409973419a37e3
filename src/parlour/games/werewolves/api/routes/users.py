"""Accounts."""

from collections.abc import Callable

from parlour.accounts.callers import token_for
from parlour.accounts.records import (
    Account,
    EmailTaken,
    add_guest,
    all_accounts,
    find_account,
    find_password,
    new_account_id,
    register,
)
from parlour.accounts.routes import SIGN_UPS, new_guest
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import ADMIN, USER, api
from parlour.games.werewolves.api.wire import answers, examples, shapes
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.queries import UsersQuery, keep_fields
from parlour.games.werewolves.api.wire.requests import EmailAndPassword
from parlour.games.werewolves.api.wire.values import path_id
from parlour.referee import Transaction
from parlour.web import Call, Response, json_reply
from parlour.web.http.credentials import hash_password, password_matches
from parlour.web.http.lists import json_list_reply
from parlour.web.http.rate_limits import per_minute

FAILED_SIGN_INS = per_minute(1_000, "failed sign-ins")
FAILED_SIGN_INS_TO_ONE_ACCOUNT = per_minute(50, "failed sign-ins to this account")


@api.route("POST", "/users", body=EmailAndPassword, example=examples.ACCOUNT, answers={200: shapes.User}, errors=(400,))
async def sign_up(call: Call) -> Response:
    """Sign up as a game master."""
    account_id = new_account_id()
    return await _register(call, lambda transaction: add_guest(transaction, account_id))


@api.route("POST", "/guests", answers={200: shapes.UserToken})
async def become_guest(call: Call) -> Response:
    """Get an account without signing up.

    Its token is the only way in, until it is given an email and a password.
    """
    return await new_guest(call)


@api.route(
    "POST",
    "/guests/sign-up",
    auth=(USER,),
    body=EmailAndPassword,
    example=examples.OTHER_ACCOUNT,
    answers={200: shapes.User},
    errors=(400, 401),
)
async def sign_up_guest(call: Call) -> Response:
    """Give your guest account an email and a password. It keeps its games."""
    guest = await callers.user(call)
    return await _register(call, lambda _transaction: guest)


async def _register(call: Call, guest: Callable[[Transaction], Account]) -> Response:
    asked = call.body(EmailAndPassword)
    call.limiter.spend(SIGN_UPS, call.address)
    password_hash = await hash_password(asked.password)

    def work(transaction: Transaction) -> Response:
        try:
            account = register(transaction, guest(transaction), asked.email, password_hash)
        except EmailTaken:
            raise Denial("EMAIL_EXISTS", "An account already has this email address.") from None
        if account is None:
            raise Denial("BAD_REQUEST", "This account already has an email address.")
        return json_reply(answers.user(account))

    return await call.change(work, without_secrets=asked.email.encode())


@api.route(
    "POST",
    "/users/login",
    body=EmailAndPassword,
    example=examples.ACCOUNT,
    idempotent=False,
    answers={200: shapes.UserToken},
    errors=(400, 401),
)
async def sign_in(call: Call) -> Response:
    """Sign in.

    The token lasts 90 days.
    """
    asked = call.body(EmailAndPassword)
    # By address as well as account, so that a stranger can't lock its owner out.
    call.limiter.spend(FAILED_SIGN_INS_TO_ONE_ACCOUNT, call.address, asked.email.lower())
    call.limiter.spend(FAILED_SIGN_INS, call.address)
    found = await call.referee.read(lambda connection: find_password(connection, asked.email))
    account_id, password_hash, password_resets = found or ("", None, 0)
    if not await password_matches(password_hash, asked.password):
        raise Denial("BAD_CREDENTIALS", "No account has this email address and password.")
    call.limiter.refund(FAILED_SIGN_INS_TO_ONE_ACCOUNT, call.address, asked.email.lower())
    call.limiter.refund(FAILED_SIGN_INS, call.address)
    return json_reply(shapes.UserToken(token_for(call, account_id, password_resets)))


@api.route(
    "GET",
    "/users",
    auth=(ADMIN,),
    query=UsersQuery,
    answers={200: shapes.list_of_parts(shapes.User)},
    errors=(400, 401),
)
async def list_users(call: Call) -> Response:
    """List all users, oldest first."""
    await callers.admin(call)
    fields = call.query(UsersQuery).fields
    batches = all_accounts(call.referee)
    return await json_list_reply(keep_fields([*map(answers.user, batch)], fields) async for batch in batches)


@api.route("GET", "/users/{id}", auth=(USER, ADMIN), answers={200: shapes.User}, errors=(400, 401, 404))
async def read_user(call: Call) -> Response:
    """Read your own account, or as the admin any."""
    caller = await callers.user_or_admin(call)
    account_id = path_id(call)
    if caller is not None and caller.id != account_id:
        raise Denial("UNAUTHORIZED", "Users can read only their own account.")
    account = await call.referee.look_up(find_account, account_id)
    if account is None:
        raise Denial("NOT_FOUND", "No user has this id.")
    return json_reply(answers.user(account))
