"""What expires: all that belongs to an account without an email, and at last the account."""

from sqlalchemy import ColumnElement, exists

from parlour.accounts.records import accounts
from parlour.core import Instant
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches

_IS_GUEST = accounts.c.email.is_(None)
_OF_A_GUEST = exists().where(accounts.c.id == matches.c.owner, _IS_GUEST).correlate(matches)


def _lobbies(cutoff: Instant) -> ColumnElement[bool]:
    """Seats' tokens lead through a lobby, so it stays as long as the game that its last move opened."""
    game = matches.alias("its_game")
    is_in_use = exists().where(
        game.c.game == WEREWOLVES.name,
        game.c.owner == matches.c.owner,
        game.c.created_at == matches.c.updated_at,
        game.c.updated_at >= cutoff,
    )
    return (matches.c.game == LOBBIES.name) & _OF_A_GUEST & ~is_in_use.correlate(matches)


def _games(_cutoff: Instant) -> ColumnElement[bool]:
    """Of any kind, since these accounts' tokens are good for Minesweeper's daily board too."""
    return (matches.c.game != LOBBIES.name) & _OF_A_GUEST


GUESTS = Guests(
    matches=(_lobbies, _games),
    accounts=(accounts.c.id, lambda cutoff: _IS_GUEST & (accounts.c.created_at < cutoff)),
)
