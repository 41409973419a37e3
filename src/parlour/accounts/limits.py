"""How much a guest can pile up."""

from typing import Any, Final

from parlour.accounts.records import Account, hold_account
from parlour.core import phrase
from parlour.referee import Rules, Transaction
from parlour.web import Problem

MOST_FOR_A_GUEST: Final = 500


def require_room(transaction: Transaction, account: Account, rules: Rules[Any], what: str = phrase("games")) -> None:
    """Hold the account, and refuse a guest who has too many matches of this kind. The refusal calls them `what`."""
    hold_account(transaction, account)
    if account.email is None and len(transaction.match_ids(rules, owner=account.id)) >= MOST_FOR_A_GUEST:
        cause = phrase(
            "A guest can have at most {most} {what}: sign up to have more.", most=MOST_FOR_A_GUEST, what=what
        )
        raise Problem(400, cause, code="guest-limit")
