"""When a guest's table expires."""

from sqlalchemy import exists

from parlour.accounts.guests import OF_A_GUEST
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches
from parlour.tables.rules import TABLES

_its_games = matches.alias("its_games")
_HAS_A_GAME = exists().where(_its_games.c.parent == matches.c.id).correlate(matches)

# Seats' tokens lead through a table, so it stays as long as any of its games does.
GUESTS_TABLES = Guests(
    matches=(lambda _cutoff: (matches.c.game == TABLES.name) & OF_A_GUEST,), kept=(lambda _cutoff: _HAS_A_GAME,)
)
