"""A player who has to go dies on the spot. He shoots nobody and nobody grieves for him; all else follows a death."""

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.player import LEAVING
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Due, Village


class Leave(Struct, frozen=True, tag="leave"):
    seat: Seat


def leave(draft: Draft, seat: Seat) -> None:
    if why := draft.village.why_absent(seat):
        raise Refusal(Reason.NOT_TARGETABLE, phrase("Only a living player can leave: {why}.", why=why))
    draft.single_out([seat])
    draft.strike(seat, LEAVING)
    village = draft.village
    draft.change(owed=tuple(kept for due in village.owed if (kept := _still_owed(village, due))))


def _still_owed(village: Village, due: Due) -> Due | None:
    """A tie needs two living players, and to be settled by a sheriff it needs one, or one who is yet to be named."""
    if not due.tied:
        return due
    tied = tuple(filter(village.is_alive, due.tied))
    has_sheriff = village.members("sheriff") or any(owed.action == "delegate" for owed in village.owed)
    if len(tied) < 2:
        return None
    return replace(due, tied=tied) if has_sheriff or due.action == "vote" else Due("all", "vote", tied=tied)
