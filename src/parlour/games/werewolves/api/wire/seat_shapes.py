"""What a phone or a table screen is sent. As everywhere, a field without a value is left out."""

from typing import Literal

from msgspec import UNSET, UnsetType, field

from parlour.games.werewolves.api.wire.shapes import GameHouseCard, Shape, Time
from parlour.games.werewolves.api.wire.values import Id
from parlour.games.werewolves.api.wire.words import (
    AttributeName,
    CauseOfDeath,
    RoleName,
    SeatAction,
    Source,
    VoteCause,
    Winner,
)
from parlour.games.werewolves.rules.dealing.options import Options
from parlour.games.werewolves.rules.model.names import Phase, Side, Status, VoteResult


class Pointing(Shape):
    """Without `for`, he abstains."""

    player: Id = field(name="from")
    target: Id | UnsetType = field(name="for", default=UNSET)


class Voices(Shape):
    """Those against one player, the sheriff's second one and the raven's included."""

    player: Id
    voices: int


class SeatTarget(Shape):
    player: Id
    has_drank_life_potion: bool | UnsetType = UNSET
    has_drank_death_potion: bool | UnsetType = UNSET
    is_infected: bool | UnsetType = UNSET


class Notice(Shape):
    """An announcement, something that a seat learns, or a sign that its view has changed. `type` says which."""

    type: str
    turn: int | UnsetType = UNSET
    source: Source | UnsetType = UNSET
    action: SeatAction | UnsetType = UNSET
    player: Id | UnsetType = UNSET
    target: Id | UnsetType = UNSET
    players: list[Id] | UnsetType = UNSET
    targets: list[SeatTarget] | UnsetType = UNSET
    votes: list[Pointing] | UnsetType = UNSET
    tally: list[Voices] | UnsetType = UNSET
    role: RoleName | UnsetType = UNSET
    house_card: str | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    cause: CauseOfDeath | UnsetType = UNSET
    result: VoteResult | UnsetType = UNSET
    winner: Winner | UnsetType = UNSET
    change: str | UnsetType = UNSET
    remark: str | UnsetType = UNSET
    is_quiet: bool | UnsetType = UNSET
    has_wolf: bool | UnsetType = UNSET
    is_powerless: bool | UnsetType = UNSET
    to_bot: bool | UnsetType = UNSET
    is_canceled: bool | UnsetType = UNSET


class TablePlayer(Shape, kw_only=True):
    id: Id = field(name="_id")
    name: str
    position: int
    is_bot: bool
    is_alive: bool = True
    role: RoleName | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    attributes: list[AttributeName] | UnsetType = UNSET
    group: str | UnsetType = UNSET
    house_card: str | UnsetType = UNSET


class TableStep(Shape):
    source: Source
    action: SeatAction
    cause: VoteCause | UnsetType = UNSET
    players: list[Id] | UnsetType = UNSET
    candidates: list[Id] | UnsetType = UNSET
    votes: list[Pointing] | UnsetType = UNSET
    tally: list[Voices] | UnsetType = UNSET
    answered: list[Id] | UnsetType = UNSET


class TableVictory(Shape):
    by: Winner | None
    players: list[Id] | UnsetType = UNSET


class TableView(Shape, kw_only=True):
    """What everyone at the table knows. Before the game it has only `status` and `players`."""

    status: Literal["open", "closed", Status]
    players: list[TablePlayer]
    has_game_master: bool | UnsetType = UNSET
    turn: int | UnsetType = UNSET
    phase: Phase | UnsetType = UNSET
    options: Options | UnsetType = UNSET
    deck: list[RoleName] | UnsetType = UNSET
    step: TableStep | UnsetType = UNSET
    step_number: int | UnsetType = UNSET
    ends_at: Time | UnsetType = UNSET
    paused_at: Time | UnsetType = UNSET
    news: list[Notice] | UnsetType = UNSET
    past_votes: list[list[Pointing]] | UnsetType = UNSET
    won: TableVictory | UnsetType = UNSET


class Me(Shape):
    id: Id = field(name="_id")
    role: RoleName | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    is_powerless: bool | UnsetType = UNSET
    pack: list[Id] | UnsetType = UNSET
    siblings: list[Id] | UnsetType = UNSET
    lovers: list[Id] | UnsetType = UNSET
    charmed: list[Id] | UnsetType = UNSET
    house_card: GameHouseCard | UnsetType = UNSET
    learned: list[Notice] | UnsetType = UNSET


class OfferedCard(Shape):
    id: Id = field(name="_id")
    role: RoleName


class SeatPrompt(Shape, kw_only=True):
    source: Source
    action: SeatAction
    takes: Literal["targets", "side", "card", "nothing"]
    can_skip: bool
    targets: list[Id] | UnsetType = UNSET
    min_targets: int
    max_targets: int
    victims: list[Id] | UnsetType = UNSET
    life_potion_targets: list[Id] | UnsetType = UNSET
    death_potion_targets: list[Id] | UnsetType = UNSET
    can_infect: bool | UnsetType = UNSET
    is_infecting: bool | UnsetType = UNSET
    can_judge_request_another_vote: bool | UnsetType = UNSET
    does_judge_request_another_vote: bool | UnsetType = UNSET
    sides: list[Side] | UnsetType = UNSET
    cards: list[OfferedCard] | UnsetType = UNSET
    choices: list[Pointing] | UnsetType = UNSET


class SeatAnswer(TableView, kw_only=True):
    """The table's view, with what this seat alone knows and is asked."""

    me: Me
    prompt: SeatPrompt | UnsetType = UNSET


class Pass(Shape):
    """Whoever has the token, or opens the address, has the place."""

    token: str
    url: str


class SeatPass(Pass):
    player: Id
    name: str


class HostedTable(Shape, kw_only=True):
    """`gameId` is there once the game has started."""

    code: str
    status: Literal["open", "closed", Status]
    join_url: str
    screen: Pass
    players: list[TablePlayer]
    game_id: Id | UnsetType = UNSET
    has_game_master: bool | UnsetType = UNSET
