"""What expires in every game: a guest's matches, and at last the guest."""

from sqlalchemy import exists

from parlour.accounts.records import accounts
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches

_IS_GUEST = accounts.c.email.is_(None)
OF_A_GUEST = exists().where(accounts.c.id == matches.c.owner, _IS_GUEST).correlate(matches)

GUESTS = Guests(
    matches=(lambda _cutoff: OF_A_GUEST,),
    accounts=(accounts.c.id, lambda cutoff: _IS_GUEST & (accounts.c.used_at < cutoff)),
)
