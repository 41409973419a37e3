"""Accounts, in this API's shapes."""

from parlour.accounts import signing_in
from parlour.accounts.records import all_accounts, find_account
from parlour.accounts.signing_in import EmailAndPassword
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.base import ADMIN, USER, api
from parlour.games.werewolves.api.wire import answers, examples, shapes
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.queries import UsersQuery, keep_fields
from parlour.games.werewolves.api.wire.values import path_id
from parlour.web import Call, Response, json_reply
from parlour.web.http.lists import json_list_reply


@api.route("POST", "/users", body=EmailAndPassword, example=examples.ACCOUNT, answers={200: shapes.User}, errors=(400,))
async def sign_up(call: Call) -> Response:
    """Sign up as a game master."""
    return await callers.with_own_errors(signing_in.sign_up(call, None, answers.user))


@api.route("POST", "/guests", answers={200: shapes.UserToken})
async def become_guest(call: Call) -> Response:
    """Get an account without signing up.

    Its token is the only way in, until it is given an email and a password.
    """
    return await signing_in.new_guest(call)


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
    return await callers.with_own_errors(signing_in.sign_up(call, guest, answers.user))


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

    The token lasts 90 days, and is renewed as it is used.
    """
    return await callers.with_own_errors(signing_in.sign_in(call))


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
