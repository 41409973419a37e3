"""The game master takes a player out. One who has to go shoots nobody and is not grieved for; one he kills is."""

from msgspec import Struct

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.player import Blow
from parlour.games.werewolves.rules.model.reasons import Reason


class Leave(Struct, frozen=True, tag="leave"):
    seat: Seat
    is_killed: bool = False


def leave(draft: Draft, seat: Seat, blow: Blow) -> None:
    if why := draft.village.why_absent(seat):
        raise Refusal(Reason.NOT_TARGETABLE, phrase("Only a living player can leave: {why}.", why=why))
    draft.single_out([seat])
    draft.strike(seat, blow)
