"""How much one game master can pile up."""

from typing import Any, Final

from parlour.accounts import Account, hold_account, require_room
from parlour.core import phrase
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES
from parlour.games.werewolves.rules.match import State
from parlour.referee import Match, Transaction

MOST_HANDOVERS: Final = 500
MOST_SHOWN: Final = 500
MOST_STEPS: Final = 100_000


def require_none_playing(transaction: Transaction, master: Account) -> None:
    hold_account(transaction, master)
    if playing := transaction.match_ids(WEREWOLVES, owner=master.id, status="playing"):
        raise Denial(
            "GAME_MASTER_HAS_ON_GOING_GAMES", phrase("Game {id} is still playing: end or cancel it.", id=playing[0])
        )


def require_room_for_a_game(transaction: Transaction, master: Account) -> None:
    require_room(transaction, master, WEREWOLVES)


def require_room_for_a_table(transaction: Transaction, host: Account) -> None:
    require_room(transaction, host, LOBBIES, phrase("tables"))


def require_room_for_a_handover(state: State) -> None:
    if len(state.table.seating.handovers) >= MOST_HANDOVERS:
        raise Denial(
            "BAD_REQUEST", phrase("A game's seats can be handed over at most {most} times.", most=MOST_HANDOVERS)
        )


def require_room_for_a_step(match: Match[Any]) -> None:
    """Undoing, reviewing and changing one's mind can go on for ever, and each adds to the log."""
    if match.version >= MOST_STEPS:
        raise Denial(
            "BAD_REQUEST",
            phrase("A game or a table takes at most {most:,} changes: end it and start anew.", most=MOST_STEPS),
        )
