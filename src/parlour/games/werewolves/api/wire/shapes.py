"""What clients are sent. A field that has no value is left out: it is never `null` or an empty list."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from parlour.games.werewolves.api.wire.requests import GameReview
from parlour.games.werewolves.api.wire.values import Id
from parlour.games.werewolves.api.wire.words import (
    Action,
    AttributeName,
    CauseOfDeath,
    Happening,
    Recipient,
    RoleName,
    Source,
    VoteCause,
    Winner,
)
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import Phase, RoleKind, Side, Status, VoteResult

Time: TypeAlias = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Shape(Struct, rename="camel"):
    pass


class About(Shape):
    name: str
    version: str


class RoleDescription(Shape):
    name: RoleName
    side: Side
    type: RoleKind
    max_in_game: int
    min_in_game: int | UnsetType = UNSET
    recommended_min_players: int | UnsetType = UNSET


class Registration(Shape):
    method: Literal["local", "guest"]


class User(Shape, kw_only=True):
    """A guest has no `email`."""

    id: Id = field(name="_id")
    email: str | UnsetType = UNSET
    registration: Registration
    created_at: Time
    updated_at: Time


class UserToken(Shape):
    token: str


class PlayerRole(Shape):
    original: RoleName
    current: RoleName
    is_revealed: bool


class PlayerSide(Shape):
    original: Side
    current: Side


class ActiveAt(Shape):
    turn: int


class PlayerAttribute(Shape):
    name: AttributeName
    source: Source
    remaining_phases: int | UnsetType = UNSET
    active_at: ActiveAt | UnsetType = UNSET


class Murder(Shape):
    by: Source
    of: CauseOfDeath


class GamePlayer(Shape):
    """`attributes` is absent until he first gets one. After that it stays, even empty."""

    id: Id = field(name="_id")
    name: str
    position: int
    is_alive: bool
    role: PlayerRole
    side: PlayerSide
    attributes: list[PlayerAttribute] | UnsetType = UNSET
    murdered: Murder | UnsetType = UNSET
    group: str | UnsetType = UNSET
    house_card: Annotated[int, Meta(description="Its index in the game's `houseCards`.")] | UnsetType = UNSET
    original_house_card: int | UnsetType = UNSET


class AdditionalCard(Shape):
    id: Id = field(name="_id")
    role: RoleName
    recipient: Recipient = field(name="for")
    is_used: bool


class GameHouseCard(Shape):
    name: str
    text: str
    side: Side
    call_after: Source | UnsetType = UNSET


class PlaySource(Shape):
    name: Source
    players: list[GamePlayer]


class PlayVote(Shape):
    voter: GamePlayer = field(name="from")
    choice: GamePlayer = field(name="for")


class PlayTarget(Shape):
    player: GamePlayer
    has_drank_life_potion: bool | UnsetType = UNSET
    has_drank_death_potion: bool | UnsetType = UNSET
    is_infected: bool | UnsetType = UNSET


class MadePlay(Shape):
    source: PlaySource
    action: Happening
    votes: list[PlayVote] | UnsetType = UNSET
    votes_result: VoteResult | UnsetType = UNSET
    targets: list[PlayTarget] | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    card: AdditionalCard | UnsetType = UNSET
    does_judge_request_another_vote: bool | UnsetType = UNSET
    house_card: int | UnsetType = UNSET


class HistoryEntry(Shape, kw_only=True):
    """Its players are as they stood once the play, and any dawn or dusk that it brought on, was over."""

    id: Id = field(name="_id")
    game_id: Id
    turn: int
    phase: Phase
    tick: int
    play: MadePlay
    dead_players: list[GamePlayer] | UnsetType = UNSET
    revealed_players: list[GamePlayer] | UnsetType = UNSET
    created_at: Time
    updated_at: Time


class Waiting(Shape):
    source: Source = field(name="for")
    action: Action = field(name="to")
    cause: VoteCause | UnsetType = UNSET
    house_card: int | UnsetType = UNSET


class Won(Shape):
    """`by` is null when everyone is dead."""

    by: Winner | None
    players: list[GamePlayer] | UnsetType = UNSET


class WerewolvesGame(Shape, kw_only=True):
    """`waiting[0]` is the play to make next. `history` is newest first."""

    id: Id = field(name="_id")
    game_master: User
    players: list[GamePlayer]
    turn: int
    phase: Phase
    tick: int
    status: Status
    waiting: list[Waiting]
    options: Options
    additional_cards: list[AdditionalCard] | UnsetType = UNSET
    house_cards: list[GameHouseCard] | UnsetType = UNSET
    notes: dict[str, str] | UnsetType = UNSET
    won: Won | UnsetType = UNSET
    review: GameReview | UnsetType = UNSET
    history: list[HistoryEntry]
    created_at: Time
    updated_at: Time


class SuggestedPlayer(Shape):
    name: str
    role: RoleName


class Suggestion(Shape):
    players: list[SuggestedPlayer]


def list_of_parts(shape: type[Shape]) -> object:
    """The type of a list that `?fields=` can trim: only `_id` is sure to be there."""
    fields = [
        (one.name, one.type, field(name=one.encode_name, default=msgspec.NODEFAULT if one.name == "id" else UNSET))
        for one in msgspec.structs.fields(shape)
    ]
    return list[msgspec.defstruct(f"Listed{shape.__name__}", fields)]  # type: ignore[misc]
