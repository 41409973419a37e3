"""Accounts, as they are stored."""

import secrets
from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Integer,
    String,
    Table,
    bindparam,
    exists,
    insert,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from parlour.core import Instant
from parlour.referee import Referee, Transaction
from parlour.storage import metadata
from parlour.storage.tables import matches
from parlour.web import Problem

accounts = Table(
    "accounts",
    metadata,
    # Ids are random, so this is what keeps the order of sign-ups.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("email", String),  # as it was typed; a guest has none, and no password
    Column("email_key", String, unique=True),  # in lower case
    Column("password_hash", String),
    Column("password_resets", Integer, nullable=False, server_default="0"),  # a token from before the last has ended
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("used_at", BigInteger, nullable=False),  # to within an hour, and only while it is a guest
)

sign_outs = Table(
    "sign_outs",
    metadata,
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True),
    Column("sign_in", String, primary_key=True),
)

_HOLD = select(accounts.c.id).where(accounts.c.id == bindparam("id")).with_for_update()
_IS_SIGNED_OUT = select(
    exists().where(sign_outs.c.account_id == bindparam("id"), sign_outs.c.sign_in == bindparam("sign_in"))
)
_ACCOUNTS = select(
    accounts.c.id,
    accounts.c.email,
    accounts.c.created_at,
    accounts.c.updated_at,
    accounts.c.password_resets,
    accounts.c.used_at,
).order_by(accounts.c.number)


class Account(NamedTuple):
    id: str
    email: str | None
    created_at: Instant
    updated_at: Instant
    password_resets: int = 0
    used_at: Instant = 0


class StoredPassword(NamedTuple):
    id: str
    password_hash: str
    password_resets: int


def new_account_id() -> str:
    return secrets.token_hex(12)


def add_guest(transaction: Transaction, account_id: str) -> Account:
    account = Account(account_id, None, transaction.now, transaction.now, used_at=transaction.now)
    transaction.execute(insert(accounts).values(account._asdict()))
    return account


def ensure_guest(transaction: Transaction, account_id: str) -> None:
    transaction.hold(f"account {account_id}")
    if not transaction.query(_HOLD, id=account_id).all():
        add_guest(transaction, account_id)


def mark_used(transaction: Transaction, account: Account) -> None:
    transaction.execute(update(accounts).where(accounts.c.id == account.id).values(used_at=transaction.now))


def register(transaction: Transaction, guest: Account, email: str, password_hash: str) -> Account:
    """Give a guest an email and a password."""
    hold_account(transaction, guest)
    still_a_guest = update(accounts).where(accounts.c.id == guest.id, accounts.c.email.is_(None))
    values = {"email": email, "email_key": email.lower(), "password_hash": password_hash, "updated_at": transaction.now}
    try:
        changed = transaction.execute(still_a_guest.values(values)).rowcount
    except IntegrityError:
        raise Problem(409, "An account already has this email address.", code="email-taken") from None
    if not changed:
        raise Problem(409, "This account already has an email address.", code="not-a-guest")
    return guest._replace(email=email, updated_at=transaction.now)


def end_sign_in(transaction: Transaction, account: Account, sign_in: str) -> None:
    hold_account(transaction, account)
    if not transaction.query(_IS_SIGNED_OUT, id=account.id, sign_in=sign_in).scalar():
        transaction.execute(insert(sign_outs).values(account_id=account.id, sign_in=sign_in))


def hold_account(transaction: Transaction, account: Account) -> None:
    """Keep other transactions from holding or deleting it until this one ends. Call it before opening a match."""
    if not transaction.query(_HOLD, id=account.id).all():
        raise Problem(401, "The token's account does not exist.")


def find_account(connection: Connection, account_id: str) -> Account | None:
    row = connection.execute(_ACCOUNTS.where(accounts.c.id == account_id)).first()
    return None if row is None else Account(*row)


def find_sign_in(connection: Connection, account_id: str, sign_in: str) -> tuple[Account | None, bool]:
    """The account, and whether this sign-in has ended."""
    has_ended = connection.scalar(_IS_SIGNED_OUT, {"id": account_id, "sign_in": sign_in})
    return find_account(connection, account_id), bool(has_ended)


def owns_a_match(connection: Connection, account_id: str) -> bool:
    return bool(connection.scalar(select(exists().where(matches.c.owner == account_id))))


def find_accounts(connection: Connection, account_ids: Collection[str | None]) -> dict[str | None, Account]:
    return {row.id: Account(*row) for row in connection.execute(_ACCOUNTS.where(accounts.c.id.in_(account_ids)))}


def all_accounts(referee: Referee) -> AsyncIterator[list[Account]]:
    """Oldest first, a batch at a time."""
    return referee.batches(_ACCOUNTS.order_by(None).add_columns(accounts.c.number), lambda row: Account(*row[:-1]))


def find_password(connection: Connection, email: str) -> StoredPassword | None:
    query = select(*(accounts.c[name] for name in StoredPassword._fields)).where(accounts.c.email_key == email.lower())
    row = connection.execute(query).first()
    return None if row is None else StoredPassword(*row)


def reset_password(connection: Connection, account_id: str, password_hash: str, now: Instant) -> None:
    values = {"password_hash": password_hash, "password_resets": accounts.c.password_resets + 1, "updated_at": now}
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(values))
