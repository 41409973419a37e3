"""What the game master knows, and what the whole village does."""

from typing import Final

from msgspec import Struct

from parlour.core import Instant
from parlour.games.werewolves.rules.match import Entry, Ids, Review, State
from parlour.games.werewolves.rules.names import AttributeName, Phase, RoleName, Seat, Status
from parlour.games.werewolves.rules.player import Player
from parlour.games.werewolves.rules.village import Victory, Village

_SEEN_BY_ALL: Final = ("sheriff", "cant-vote", "growls")


class MasterView(Struct, frozen=True):
    status: Status
    village: Village
    ids: Ids
    recent: tuple[Entry, ...]
    review: Review | None
    created_at: Instant
    updated_at: Instant


class PublicPlayer(Struct, frozen=True):
    seat: Seat
    name: str
    is_alive: bool
    role: RoleName | None
    attributes: tuple[AttributeName, ...]


class PublicView(Struct, frozen=True):
    """It has no tick, no due play and no time: at night those would tell who is awake."""

    status: Status
    turn: int
    phase: Phase
    players: tuple[PublicPlayer, ...]
    victory: Victory | None


def master_view(state: State) -> MasterView:
    return MasterView(
        state.status, state.village, state.ids, state.recent, state.review, state.created_at, state.updated_at
    )


def public_view(state: State) -> PublicView:
    village = state.village
    players = tuple(_public_player(village, player) for player in village.players)
    return PublicView(state.status, village.turn, village.phase, players, village.victory)


def _public_player(village: Village, player: Player) -> PublicPlayer:
    is_shown_dead = not player.is_alive and village.options.roles.are_revealed_on_death
    return PublicPlayer(
        seat=player.seat,
        name=player.name,
        is_alive=player.is_alive,
        role=player.role if player.is_face_up or is_shown_dead or village.victory else None,
        attributes=tuple(attribute.name for attribute in player.attributes if attribute.name in _SEEN_BY_ALL),
    )
