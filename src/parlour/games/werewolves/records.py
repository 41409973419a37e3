"""What is not a match: game masters' accounts."""

from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Integer, String, Table, insert, select
from sqlalchemy.exc import IntegrityError

from parlour.core import Instant
from parlour.referee import Transaction
from parlour.storage import metadata

accounts = Table(
    "werewolves_accounts",
    metadata,
    # Ids are random, so this is what keeps the order of sign-ups.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("email", String, nullable=False),  # as it was typed
    Column("email_key", String, nullable=False, unique=True),  # in lower case
    Column("password_hash", String, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

_ACCOUNTS = select(accounts.c.id, accounts.c.email, accounts.c.created_at).order_by(accounts.c.number)


class Account(NamedTuple):
    id: str
    email: str
    created_at: Instant


class EmailTaken(Exception):
    """Another account has this address, in whatever letter case."""


def add_account(transaction: Transaction, account_id: str, email: str, password_hash: str) -> Account:
    account = Account(account_id, email, transaction.now)
    try:
        transaction.execute(
            insert(accounts).values(**account._asdict(), email_key=email.lower(), password_hash=password_hash)
        )
    except IntegrityError:
        raise EmailTaken from None
    return account


def hold_account(transaction: Transaction, account_id: str) -> None:
    """Keep other transactions from holding this account until this one ends."""
    transaction.query(select(accounts.c.id).where(accounts.c.id == account_id).with_for_update()).all()


def find_account(connection: Connection, account_id: str) -> Account | None:
    row = connection.execute(_ACCOUNTS.where(accounts.c.id == account_id)).first()
    return None if row is None else Account(*row)


def all_accounts(connection: Connection) -> list[Account]:
    """Oldest first."""
    return [Account(*row) for row in connection.execute(_ACCOUNTS)]


def find_password(connection: Connection, email: str) -> tuple[str, str] | None:
    """The id and the password's hash of the account with this address."""
    query = select(accounts.c.id, accounts.c.password_hash).where(accounts.c.email_key == email.lower())
    row = connection.execute(query).first()
    return None if row is None else (row.id, row.password_hash)
