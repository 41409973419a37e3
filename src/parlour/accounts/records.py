"""Accounts, as they are stored."""

import secrets
from collections.abc import AsyncIterator, Collection
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Integer, String, Table, bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from parlour.core import Instant
from parlour.referee import Referee, Transaction
from parlour.storage import metadata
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
)

_HOLD = select(accounts.c.id).where(accounts.c.id == bindparam("id")).with_for_update()
_ACCOUNTS = select(
    accounts.c.id, accounts.c.email, accounts.c.created_at, accounts.c.updated_at, accounts.c.password_resets
).order_by(accounts.c.number)


class Account(NamedTuple):
    id: str
    email: str | None
    created_at: Instant
    updated_at: Instant
    password_resets: int = 0


class SignIn(NamedTuple):
    id: str
    password_hash: str
    password_resets: int


class EmailTaken(Exception):
    """Another account has this address, in whatever letter case."""


def new_account_id() -> str:
    return secrets.token_hex(12)


def add_guest(transaction: Transaction, account_id: str) -> Account:
    account = Account(account_id, None, transaction.now, transaction.now)
    transaction.execute(insert(accounts).values(account._asdict()))
    return account


def register(transaction: Transaction, guest: Account, email: str, password_hash: str) -> Account | None:
    """Give a guest an email and a password. None if it is a guest no longer."""
    still_a_guest = update(accounts).where(accounts.c.id == guest.id, accounts.c.email.is_(None))
    values = {"email": email, "email_key": email.lower(), "password_hash": password_hash, "updated_at": transaction.now}
    try:
        changed = transaction.execute(still_a_guest.values(values)).rowcount
    except IntegrityError:
        raise EmailTaken from None
    return guest._replace(email=email, updated_at=transaction.now) if changed else None


def hold_account(transaction: Transaction, account: Account) -> None:
    """Keep other transactions from holding or deleting it until this one ends. Call it before opening a match."""
    if not transaction.query(_HOLD, id=account.id).all():
        raise Problem(401, "The token's account does not exist.")


def find_account(connection: Connection, account_id: str) -> Account | None:
    row = connection.execute(_ACCOUNTS.where(accounts.c.id == account_id)).first()
    return None if row is None else Account(*row)


def find_accounts(connection: Connection, account_ids: Collection[str | None]) -> dict[str | None, Account]:
    return {row.id: Account(*row) for row in connection.execute(_ACCOUNTS.where(accounts.c.id.in_(account_ids)))}


def all_accounts(referee: Referee) -> AsyncIterator[list[Account]]:
    """Oldest first, a batch at a time."""
    return referee.batches(_ACCOUNTS.order_by(None).add_columns(accounts.c.number), lambda row: Account(*row[:-1]))


def find_password(connection: Connection, email: str) -> SignIn | None:
    query = select(*(accounts.c[name] for name in SignIn._fields)).where(accounts.c.email_key == email.lower())
    row = connection.execute(query).first()
    return None if row is None else SignIn(*row)


def reset_password(connection: Connection, account_id: str, password_hash: str, now: Instant) -> None:
    values = {"password_hash": password_hash, "password_resets": accounts.c.password_resets + 1, "updated_at": now}
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(values))
