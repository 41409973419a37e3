"""What the table routes take and send. A field without a value is left out."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from parlour.core.prompts import LONGEST_MESSAGE, Channel, Choice
from parlour.tables.names import LONGEST_NAME

Name = Annotated[str, Meta(description=f"1 to {LONGEST_NAME} characters, once it is tidied.")]
Time = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class Shape(Struct, frozen=True, rename="camel"):
    pass


class NewTable(Shape, frozen=True):
    """Its bots talk in `language`."""

    game: str
    language: Literal["en", "fr"] = "en"


class NewName(Shape, frozen=True):
    name: Name


class NewSeat(NewName, frozen=True):
    """With `canWait`, someone who comes after the start watches that game, and has a seat in the next."""

    can_wait: bool = False


class SeatClaim(Shape, frozen=True):
    """Random text that only this device knows. Sent again, it gets the same token."""

    nonce: Annotated[str, Meta(min_length=16, max_length=64)]


class Keeping(Shape, frozen=True):
    is_kept: bool


class NewBot(Shape, frozen=True):
    name: Name | UnsetType = UNSET


class Order(Shape, frozen=True):
    """Ids. Whoever is not named sits last."""

    players: Annotated[tuple[str, ...], Meta(max_length=100)]


class GameStart(Shape, frozen=True):
    """`/games` has the schema of each game's `options`."""

    options: dict[str, Any] = field(default_factory=dict)


class ClockOrder(Shape, frozen=True):
    """`step` is the `stepNumber` that it is meant for. At any other it is 409."""

    change: Literal["pause", "resume", "extend", "skip"]
    step: int | UnsetType = UNSET


class Handover(Shape, frozen=True):
    to: Literal["phone", "bot"] = "phone"


class TableHandover(Handover, frozen=True):
    """`withControls` is for the host's own seat: at this table, its new token can do all that the host's can."""

    with_controls: bool = False


class Muting(Shape, frozen=True):
    is_muted: bool


class PromptAnswer(Shape, frozen=True):
    """`prompt` is the prompt's `id`. A choice whose `min` is 0 may be left out of `picks`."""

    prompt: str
    picks: dict[str, list[str]] = {}


class NewMessage(Shape, frozen=True):
    channel: str
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_MESSAGE)]


class GameListing(Shape, frozen=True):
    """`options` and `view` are JSON Schemas."""

    name: str
    title: str
    description: str
    min_seats: int
    max_seats: int
    options: dict[str, Any]
    view: dict[str, Any]


class SeatedPlayer(Shape, frozen=True):
    id: str
    name: str
    is_bot: bool
    is_connected: bool
    wins: int
    is_muted: bool | UnsetType = UNSET


class SideRecord(Shape, frozen=True):
    side: str | UnsetType
    played: int
    won: int


class Standing(Shape, frozen=True):
    name: str
    records: list[SideRecord]


class OpenPrompt(Shape, frozen=True):
    """Every answer that keeps to each choice's options and counts, and picks no option twice, is legal."""

    id: str
    kind: str
    choices: Sequence[Choice]


class Result(Shape, frozen=True):
    winners: Sequence[str]
    scores: dict[str, float] | UnsetType = UNSET


class Link(Shape, frozen=True):
    """Whoever has the token, or opens the address, has the place."""

    token: str
    url: str


class SeatLink(Link, frozen=True):
    player: str


class Scene(Shape, frozen=True, kw_only=True):
    """What everyone at a table knows of it."""

    code: str
    game: str
    status: Literal["open", "playing", "over", "closed"]
    players: list[SeatedPlayer]
    latecomers: list[SeatedPlayer] | UnsetType = UNSET
    step_number: int | UnsetType = UNSET
    ends_at: Time | UnsetType = UNSET
    paused_at: Time | UnsetType = UNSET
    outcome: Result | UnsetType = UNSET
    is_canceled: bool | UnsetType = UNSET


class HostsTable(Scene, frozen=True, kw_only=True):
    """`standings` has everyone who has played here, with the most wins first."""

    join_url: str
    screen: Link
    is_kept: bool | UnsetType = UNSET
    standings: list[Standing] | UnsetType = UNSET


class ScreenState(Scene, frozen=True, kw_only=True):
    """A table that has been closed is `over`, with `isClosed`."""

    status: Literal["open", "playing", "over"]
    is_closed: bool | UnsetType = UNSET
    view: Any = UNSET


class SpectatorState(ScreenState, frozen=True, kw_only=True):
    """A match that has no table has only `game`, `status` and `view`."""

    code: str | UnsetType = UNSET  # type: ignore[assignment]
    players: list[SeatedPlayer] | UnsetType = UNSET  # type: ignore[assignment]


class SeatState(ScreenState, frozen=True, kw_only=True):
    me: str
    has_controls: bool | UnsetType = UNSET
    prompt: OpenPrompt | UnsetType = UNSET
    channels: list[Channel]


class Message(Shape, frozen=True):
    channel: str
    player: str
    text: str
