"""When a guest's lobby expires."""

from sqlalchemy import ColumnElement, exists

from parlour.accounts.guests import OF_A_GUEST
from parlour.core import Instant
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES
from parlour.referee.expiry import Guests
from parlour.storage.tables import matches

_IS_LOBBY = matches.c.game == LOBBIES.name


def _lobbies(cutoff: Instant) -> ColumnElement[bool]:
    """Seats' tokens lead through a lobby, so it stays as long as the game that its last move opened."""
    game = matches.alias("its_game")
    is_in_use = exists().where(
        game.c.game == WEREWOLVES.name,
        game.c.owner == matches.c.owner,
        game.c.created_at == matches.c.updated_at,
        game.c.updated_at >= cutoff,
    )
    return _IS_LOBBY & is_in_use.correlate(matches)


# Named here so that a lobby goes before its game does.
GUESTS = Guests(matches=(lambda _cutoff: _IS_LOBBY & OF_A_GUEST,), kept=(_lobbies,))
