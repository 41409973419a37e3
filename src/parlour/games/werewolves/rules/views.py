"""What the game master knows."""

from msgspec import Struct

from parlour.core import Instant
from parlour.games.werewolves.rules.dealing.options import DealtVillage
from parlour.games.werewolves.rules.match import Entry, Ids, Review, State
from parlour.games.werewolves.rules.model.names import Seat, Status


class MasterView(Struct, frozen=True):
    status: Status
    village: DealtVillage
    ids: Ids
    recent: tuple[Entry, ...]
    review: Review | None
    created_at: Instant
    updated_at: Instant
    notes: dict[Seat, str]


def master_view(state: State) -> MasterView:
    if state.is_secret:
        raise PermissionError("a game without a game master has no such view until it ends")
    return MasterView(
        state.status,
        state.village,
        state.ids,
        state.recent,
        state.review,
        state.created_at,
        state.updated_at,
        state.notes,
    )
