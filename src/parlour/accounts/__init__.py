"""Accounts, which serve every game. A guest is an account without an email address."""

from parlour.accounts.callers import ACCOUNT
from parlour.accounts.limits import require_room
from parlour.accounts.records import Account, hold_account

__all__ = ["ACCOUNT", "Account", "hold_account", "require_room"]
